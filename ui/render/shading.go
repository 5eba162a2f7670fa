package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/mesh"
	"terrain-editor/roam"
	"terrain-editor/ui/render/internal/light"
	"terrain-editor/ui/render/internal/pages"
)

// pagesPerFrame bounds the work of one frame; coarser pages stand in meanwhile.
const pagesPerFrame = 24

// shading is the textures that light the ground, whatever triangles it is drawn with.
type shading struct {
	cache                     *pages.Cache
	capBytes                  int64
	pages                     pages.State
	pageTexture, tableTexture texture

	light        *light.Map
	lightTexture texture
}

// follow brings the textures up to date, and reports whether they changed other than by the edit.
func (s *shading) follow(surface mesh.Surface, edited image.Rectangle, f Frame, view roam.View) (changed bool, err error) {
	if err := s.followPages(surface, edited, f.Options, view); err != nil {
		return false, err
	}
	relit, err := s.followLight(surface, edited, f)
	return relit || s.pages.Loaded > 0, err
}

func (s *shading) followPages(surface mesh.Surface, edited image.Rectangle, o Options, view roam.View) (err error) {
	if s.cache == nil || s.capBytes != o.TextureBytes {
		s.createPages(surface, o.TextureBytes)
	} else if !edited.Empty() {
		if err := s.cache.Edit(surface, edited); err != nil {
			return err
		}
	}
	texelPixels := 1.1
	if o.Quality == High {
		texelPixels = 0.8
	}
	if s.pages, err = s.cache.Update(view, texelPixels, pagesPerFrame); err == nil && s.pages.Loaded > 0 {
		size := s.cache.TableSize()
		s.tableTexture.write(image.Rectangle{Max: size}, address(s.cache.Table()), size.X)
	}
	return err
}

func (s *shading) createPages(surface mesh.Surface, capBytes int64) {
	s.pageTexture.free()
	s.tableTexture.free()
	capacity := min(capBytes/pages.Bytes, int64(driverLimit(gl.MAX_ARRAY_TEXTURE_LAYERS)))
	s.cache, s.capBytes = pages.New(surface, int(capacity), s.uploadPage), capBytes
	s.tableTexture = newTexture2D(pageTableUnit, twoFloats, s.cache.TableSize())
	s.pageTexture = newTexture(pagesUnit, gl.TEXTURE_2D_ARRAY, fourFloats)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, fourFloats.stored, pages.Side, pages.Side, int32(s.cache.Layers()), 0, gl.RGBA, gl.FLOAT, nil)
}

func (s *shading) uploadPage(layer int, r image.Rectangle, texels []pages.Texel) {
	s.pageTexture.bind()
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(r.Min.X), int32(r.Min.Y), int32(layer), int32(r.Dx()), int32(r.Dy()), 1,
		gl.RGBA, gl.FLOAT, address(texels))
}

func (s *shading) followLight(surface mesh.Surface, edited image.Rectangle, f Frame) (changed bool, err error) {
	scene := light.Scene{Sea: -math.MaxFloat32}
	if f.Options.Shadows {
		scene.Sun = sunDirection(f.Scene)
	}
	if f.Scene.Water {
		scene.Sea = float32(f.Scene.SeaLevel)
	}
	var stale image.Rectangle
	if s.light == nil {
		fresh, err := light.New(surface, scene)
		if err != nil {
			return false, err
		}
		s.light, s.lightTexture, stale = fresh, newTexture2D(lightUnit, fourBytes, fresh.Size), image.Rectangle{Max: fresh.Size}
	} else if !edited.Empty() {
		if stale, err = s.light.Edit(surface, edited); err != nil {
			return false, err
		}
	}
	if stale = stale.Union(s.light.SetScene(scene)); stale.Empty() {
		return false, nil
	}
	width := s.light.Size.X
	s.lightTexture.write(stale, address(s.light.Texels[stale.Min.Y*width+stale.Min.X:]), width)
	return true, nil
}

func (s *shading) bytes() int64 { return int64(s.cache.Layers()) * pages.Bytes }

func (s *shading) free() {
	s.pageTexture.free()
	s.tableTexture.free()
	s.lightTexture.free()
	*s = shading{}
}
