#include "frame.glsl"
#include "stream.glsl"
#include "air.glsl"
#include "water.glsl"
#include "light.glsl"
#include "overview.glsl"
#include "pages.glsl"
#include "ground.glsl"
#include "materials.glsl"
#include "drape.glsl"
#include "shade.glsl"
#include "lines.glsl"

in Point {
    vec3 position;
    centroid vec3 covered;
    centroid vec3 normal;
} point;
out vec4 fragment;

// Pages are zero where no map has come, so what is read from them is multiplied by the share of texels
// that have one. mapped undoes that, and gives way to otherwise where there are too few.
vec4 mapped(vec4 texel, float share, vec4 otherwise) {
    return mix(otherwise, texel / max(share, 1e-3), smoothstep(0.05, 0.25, share));
}

void main() {
    vec3 position = point.covered, across = dFdx(point.position), up = dFdy(point.position);
    vec2 east = vec2(across.x, up.x), south = vec2(across.z, up.z);
    float range = length(position);
    vec3 direction = position / range;
    vec2 at = sampleAt(position), within = (at - uCorner) / uCells;

    // Until its normal map has come, a tile is lit by its triangles.
    vec3 normal = normalize(dot(point.normal, point.normal) > 0.0 ? point.normal : cross(across, up));
    Spot spot = spotAt(at, range);
    vec4 texel = paged(uPages, spot);
    normal = normalize(2.0 * mapped(texel, texel.a, vec4(0.5 + 0.5 * normal.xzy, 1.0)).xzy - 1.0);
    vec4 ground = vec4(position.y + uEye.y, -normal.xz / max(normal.y, 0.01), 0.0);

#ifdef MEASURE
    vec3 colour = measured((uLevel + uCentre) / uOverlayTop, normal);
    vec2 rate = max(vec2(length(east), length(south)) / (uSpacing * uCells), 1e-9), border = min(within, 1.0 - within) / rate;
    colour *= 1.0 - 0.6 * stroke(min(border.x, border.y), 1.4);
    colour = mix(colour, display(heavens(direction)), pow(mistAt(direction, range), 4.0));
#else
    vec3 light = lightAt(at);
#ifdef MATERIALS
    vec4 first = weightsAt(spot, 0.0), rest = weightsAt(spot, 1.0);
    float total = dot(first + rest, vec4(1.0));
    Skin skin = skinAt(mapped(first, total, vec4(1.0, 0.0, 0.0, 0.0)), mapped(rest, total, vec4(0.0)), position, across, up, normal, range);
#else
    Skin skin = Skin(sqrt(max(groundColour(ground, light.y, position.xz + uEye.xz, 1.5 * pixelAt(range)), 0.0)), vec3(0.0));
#endif
#ifdef DRAPE
    vec4 tile = drapeColour(onDrape(at), across, up, range);
    skin.colour = mapped(tile, tile.a, vec4(skin.colour, 1.0)).rgb;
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
