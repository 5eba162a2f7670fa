#include "frame.glsl"
#include "air.glsl"
#include "water.glsl"

in vec2 vPicture;
out vec4 fragment;

void main() {
    vec3 offset = uRight * (vPicture.x * uHalfWidth) + uUp * (vPicture.y * uHalfHeight);
    vec3 direction = normalize(uForward + offset * uPerspective);
    float below = saturate(0.5 - direction.y / max(uPixel * uPerspective, 1e-9));
    vec3 colour = vec3(0.0);
    if (below < 1.0) {
        colour = heavens(direction);
    }
    if (below > 0.0) {
#ifdef WATER
        float range = abs(seaRange(direction));
        vec3 position = direction * range + offset * (1.0 - uPerspective);
        vec3 beneath = seaSurface(deepWater * waterLight(1.0), position, direction, range, 1.0);
#else
        float down = 1.0 + min(direction.y, 0.0);
        down *= down;
        down *= down;
        vec3 beneath = mix(uHorizon * vec3(0.1, 0.105, 0.115), hazeColour(direction), down * down);
#ifdef STREAM
        beneath = mix(beneath, skyColour(direction), mistAt(direction, max(uEye.y - uLow, 0.0) / max(-direction.y, 1e-5)));
#endif
#endif
        colour = mix(colour, beneath, below);
    }
#ifdef WATER
    if (uEye.y < uSeaLevel) {
        colour = underwater(colour, (uSeaLevel - uEye.y) / max(direction.y, 1e-5));
    }
#endif
    fragment = vec4(display(colour), 1.0);
}
