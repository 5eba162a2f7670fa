#include "frame.glsl"
#include "stream.glsl"
#include "air.glsl"
#include "water.glsl"
#include "light.glsl"
#include "overview.glsl"
#include "ground.glsl"
#include "materials.glsl"
#include "shade.glsl"
#include "lines.glsl"

uniform sampler2D uNormalMap, uColourMap, uFirstSplat, uSecondSplat;

in Point {
    vec3 position;
    centroid vec3 covered;
    centroid vec3 normal;
} point;
out vec4 fragment;

// onMap returns where a share of the patch is on one of its maps.
vec2 onMap(sampler2D map, float sharedEdges, vec2 within) {
    return within + sharedEdges * (0.5 - within) / vec2(textureSize(map, 0));
}

vec4 mapped(sampler2D map, float sharedEdges, vec2 within, vec4 otherwise) {
    return sharedEdges < 0.0 ? otherwise : textureLod(map, onMap(map, sharedEdges, within), 0.0);
}

void main() {
    vec3 position = point.covered, across = dFdx(point.position), up = dFdy(point.position);
    vec2 east = vec2(across.x, up.x), south = vec2(across.z, up.z);
    float range = length(position);
    vec3 direction = position / range;
    vec2 at = sampleAt(position), within = (at - uCorner) / uCells;

    // Until its normal map has come, a tile is lit by its triangles.
    vec3 normal = normalize(dot(point.normal, point.normal) > 0.0 ? point.normal : cross(across, up));
    normal = normalize(2.0 * mapped(uNormalMap, uMapEdges.x, within, vec4(0.5 + 0.5 * normal.xzy, 1.0)).xzy - 1.0);
    vec4 ground = vec4(position.y + uEye.y, -normal.xz / max(normal.y, 0.01), 0.0);

#ifdef MEASURE
    vec3 colour = measured((uLevel + uCentre) / uOverlayTop, normal);
    vec2 rate = max(vec2(length(east), length(south)) / (uSpacing * uCells), 1e-9), border = min(within, 1.0 - within) / rate;
    colour *= 1.0 - 0.6 * stroke(min(border.x, border.y), 1.4);
    colour = mix(colour, display(heavens(direction)), pow(mistAt(direction, range), 4.0));
#else
    vec3 light = lightAt(at);
#if defined(MATERIALS)
    vec4 first = mapped(uFirstSplat, uMapEdges.z, within, vec4(1.0, 0.0, 0.0, 0.0));
    Skin skin = skinAt(first, mapped(uSecondSplat, uMapEdges.w, within, vec4(0.0)), position, across, up, normal, range);
#elif defined(COLOUR_MAP)
    vec2 metres = uSpacing * uCells;
    Skin skin = Skin(textureGrad(uColourMap, onMap(uColourMap, uMapEdges.y, within), across.xz / metres, up.xz / metres).rgb, vec3(0.0));
#else
    Skin skin = Skin(sqrt(max(groundColour(ground, light.y, position.xz + uEye.xz, 1.5 * pixelAt(range)), 0.0)), vec3(0.0));
#endif
    vec3 colour = pastSea(litGround(skin, normal, ground, light, position, direction, range), ground, light, position, direction, range, east, south);
    // At the very last the clouds and the sun show through too, so that nothing is left to vanish.
    colour = display(colour + (heavens(direction) - skyColour(direction)) * pow(mistAt(direction, range), 12.0));
#endif
#ifdef WIREFRAME
    colour = mix(withWireframe(colour), colour, mistAt(direction, range));
#endif
    fragment = vec4(colour, 1.0);
    gl_FragDepth = depthAt(range);
}
