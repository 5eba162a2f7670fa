#include "frame.glsl"
#include "air.glsl"
#include "water.glsl"

in vec2 vPicture;
out vec4 fragment;

vec3 heavens(vec3 direction) {
    float off = 1.0 - dot(direction, uSun);
    vec3 colour = skyColour(direction) + uSunlight * (0.5 / (1.0 + 700.0 * off) + 8.0 * smoothstep(-1.3e-4, -0.9e-4, -off));
    float height = direction.y + 0.09;
    vec2 at = direction.xz / height;
    float cloud = noiseAt(at * vec2(0.7, 1.2), 17.0, uPixel / (height * height)).w;
    float cover = smoothstep(0.03, 0.33, cloud) * smoothstep(0.0, 0.16, direction.y);
    return mix(colour, hazeColour(direction) * 0.6 + uSunlight * 0.36, 0.75 * cover);
}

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
