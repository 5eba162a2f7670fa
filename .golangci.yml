version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errchkjson
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - makezero
    - nilerr
    - nilnesserr
    - nolintlint
    - reassign
    - unconvert
    - wastedassign
  settings:
    gocritic:
      enabled-tags: [diagnostic]
      disabled-tags: [style]
      disabled-checks: [commentedOutCode, evalOrder, filepathJoin, sloppyReassign]
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports go one way: cmd, ui, editor, then brush, roam and io, then mesh.
    # Each rule refuses all of this module, and allows back what lies below its folder.
    depguard:
      rules:
        mesh:
          files: ["${base-path}/mesh/**"]
          list-mode: lax
          allow: [terrain-editor/mesh]
          deny: &upward
            - pkg: terrain-editor/
              desc: imports go one way, from cmd down to mesh
        brush:
          files: ["${base-path}/brush/**"]
          list-mode: lax
          allow: [terrain-editor/assets, terrain-editor/brush, terrain-editor/mesh]
          deny: *upward
        roam:
          files: ["${base-path}/roam/**"]
          list-mode: lax
          allow: [terrain-editor/roam, terrain-editor/mesh]
          deny: *upward
        io:
          files: ["${base-path}/io/**", "!${base-path}/io/export/**"]
          list-mode: lax
          allow: [terrain-editor/assets, terrain-editor/io, terrain-editor/mesh]
          deny: *upward
        export:
          files: ["${base-path}/io/export/**"]
          list-mode: lax
          allow: [terrain-editor/assets, terrain-editor/io, terrain-editor/roam, terrain-editor/mesh]
          deny: *upward
        assets:
          files: ["${base-path}/assets/**"]
          list-mode: lax
          allow: [terrain-editor/assets]
          deny: *upward
        editor:
          files: ["${base-path}/editor/**"]
          list-mode: lax
          deny:
            - pkg: terrain-editor/ui
              desc: the document must work without a window
        below-editor:
          files: ["${base-path}/editor/*/**"]
          list-mode: lax
          deny:
            - pkg: terrain-editor/editor$
              desc: the editor uses its sub-packages, never the reverse
        cgo:
          files: ["$all", "!${base-path}/ui/**"]
          list-mode: lax
          deny:
            - { pkg: C$, desc: &only-ui only ui uses cgo }
            - { pkg: github.com/AllenDang/cimgui-go, desc: *only-ui }
            - { pkg: github.com/go-gl/gl/, desc: *only-ui }
            - { pkg: github.com/go-gl/glfw, desc: *only-ui }
            - { pkg: github.com/sqweek/dialog, desc: *only-ui }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
