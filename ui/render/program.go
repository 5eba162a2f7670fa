package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/assets/shaders"
)

// features are the parts of a shader that are compiled in only when used: a software
// renderer pays for a branch even where it is not taken.
type features uint64

const (
	withWater features = 1 << iota
	withQuick
	withSkeleton
	withPoints
	withWireframe
	withContours
	withGrid
	withPatches
	withFullMesh
	withAroundWindow
	withMeasure
	withVarianceMetres
	withVariancePixels
	withDepth
	withUnnumbered
	withFlow
	withDeposit
	withMask
	withRingCopies
	withRingPattern
	withMaterials
	withAnisotropy
	withDrape
	withPropShadows
	withTexture
	withHoles
	withCasting
	withGroundLight
	withStream
	withMeshes
)

// featureDefines names the features in GLSL, in the order of their bits.
var featureDefines = [...]string{
	"WATER", "QUICK", "SKELETON", "POINTS", "WIREFRAME", "CONTOURS", "GRID", "PATCHES", "FULL_MESH", "AROUND_WINDOW",
	"MEASURE", "VARIANCE_METRES", "VARIANCE_PIXELS", "DEPTH", "UNNUMBERED", "FLOW", "DEPOSIT", "MASK", "RING_COPIES", "RING_PATTERN",
	"MATERIALS", "ANISOTROPIC", "DRAPE", "PROP_SHADOWS", "TEXTURE", "HOLES", "CASTING", "GROUND_LIGHT",
	"STREAM", "MESHES",
}

func (f features) when(condition bool) features {
	if condition {
		return f
	}
	return 0
}

// variant is a program: the base name of its files, and its features.
type variant struct {
	name     string
	features features
}

// mostPrograms is about twice what the busiest view needs. The options have thousands of
// combinations, and a software driver takes 3 MB for each.
const mostPrograms = 48

// programs holds the variants that were used last, the latest first.
type programs []program

type program struct {
	variant
	object uint32
}

func (p *programs) use(name string, f features) error {
	v := variant{name, f}
	i := slices.IndexFunc(*p, func(held program) bool { return held.variant == v })
	if i < 0 {
		object, err := v.link()
		if err != nil {
			return err
		}
		if len(*p) == mostPrograms {
			gl.DeleteProgram((*p)[mostPrograms-1].object)
			*p = (*p)[:mostPrograms-1]
		}
		i, *p = len(*p), append(*p, program{v, object})
	}
	used := (*p)[i]
	copy((*p)[1:], (*p)[:i])
	(*p)[0] = used
	gl.UseProgram(used.object)
	return nil
}

// current returns the program of the last use.
func (p *programs) current() uint32 { return (*p)[0].object }

func (p *programs) free() {
	for _, held := range *p {
		gl.DeleteProgram(held.object)
	}
	*p = nil
}

func (v variant) link() (uint32, error) {
	var defines []string
	for bit, define := range featureDefines {
		if v.features&(1<<bit) != 0 {
			defines = append(defines, define)
		}
	}
	program := gl.CreateProgram()
	err := attach(program, gl.VERTEX_SHADER, v.name+".vert", defines)
	if err == nil && v.features&withWireframe != 0 {
		err = attach(program, gl.GEOMETRY_SHADER, v.name+".geom", defines)
	}
	if err == nil {
		err = attach(program, gl.FRAGMENT_SHADER, v.name+".frag", defines)
	}
	if err == nil {
		gl.LinkProgram(program)
		err = outcome(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		gl.DeleteProgram(program)
		return 0, fmt.Errorf("render: the %s shader %v: %w", v.name, defines, err)
	}
	connect(program)
	return program, nil
}

// connect tells a linked program where its uniforms and textures are.
func connect(program uint32) {
	gl.UseProgram(program)
	gl.UniformBlockBinding(program, gl.GetUniformBlockIndex(program, gl.Str("Frame\x00")), uniformsBinding)
	for u, name := range samplerNames {
		gl.Uniform1i(gl.GetUniformLocation(program, gl.Str(name+"\x00")), int32(u))
	}
}

func attach(program, stage uint32, file string, defines []string) error {
	source, err := shaders.Source(file, defines)
	if err != nil {
		return err
	}
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader) // it lives on while attached
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return outcome(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// outcome returns the driver's log as an error if compiling or linking failed.
func outcome(object, status uint32, get func(uint32, uint32, *int32), readLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(object, status, &ok); ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	readLog(object, int32(len(log)), &length, &log[0])
	return fmt.Errorf("the graphics driver says: %s", strings.TrimSpace(string(log[:length])))
}
