package paint

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Daylight is the linear light of a clear day.
type Daylight struct {
	Sun             mgl32.Vec3 // on ground that faces it
	Sky             mgl32.Vec3 // on level ground
	Zenith, Horizon mgl32.Vec3
}

// DaylightAt returns the light when the sun is elevation degrees above the horizon.
func DaylightAt(elevation float64) Daylight {
	night := Daylight{Sky: mgl32.Vec3{0.1, 0.12, 0.2}, Zenith: mgl32.Vec3{0.01, 0.02, 0.06}, Horizon: mgl32.Vec3{0.08, 0.08, 0.14}}
	sunset := Daylight{mgl32.Vec3{2.1, 0.9, 0.35}, mgl32.Vec3{0.24, 0.25, 0.38}, mgl32.Vec3{0.06, 0.12, 0.32}, mgl32.Vec3{0.74, 0.47, 0.36}}
	day := Daylight{mgl32.Vec3{1.7, 1.52, 1.22}, mgl32.Vec3{0.33, 0.42, 0.58}, mgl32.Vec3{0.09, 0.25, 0.66}, mgl32.Vec3{0.56, 0.7, 0.87}}
	if elevation < 2 {
		return night.towards(sunset, (elevation+6)/8)
	}
	light := sunset.towards(day, 1-math.Exp((2-elevation)/9))
	// Like an eye, adapt to a high sun.
	light.Sun = light.Sun.Mul(float32(min(1, 1.3-0.6*math.Sin(elevation*math.Pi/180))))
	return light
}

func (d Daylight) towards(other Daylight, t float64) Daylight {
	t = max(t, 0)
	return Daylight{mix(d.Sun, other.Sun, t), mix(d.Sky, other.Sky, t), mix(d.Zenith, other.Zenith, t), mix(d.Horizon, other.Horizon, t)}
}

func mix(a, b mgl32.Vec3, t float64) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(float32(t))) }
