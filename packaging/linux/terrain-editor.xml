<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-terrain-editor-project">
    <comment>Terrain Editor project</comment>
    <icon name="terrain-editor"/>
    <magic priority="80">
      <match type="string" offset="0" value="\x89TERRAIN\r\n\x1a\n"/>
    </magic>
    <glob pattern="*.terrain"/>
  </mime-type>
</mime-info>
