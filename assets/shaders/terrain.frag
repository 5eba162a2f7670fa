#include "frame.glsl"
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
#include "overlay.glsl"

in Point {
    vec3 position;         // at the pixel's centre, for derivatives
    centroid vec3 covered; // never outside the triangle
} point;
out vec4 fragment;

void main() {
    vec3 position = point.covered;
    vec3 across = dFdx(point.position), up = dFdy(point.position);
    vec2 east = vec2(across.x, up.x), south = vec2(across.z, up.z);
    float range = mix(-position.y, length(position), uPerspective);
    vec3 direction = mix(uForward, position / range, uPerspective);
    vec2 at = sampleAt(position), metres = at * uSpacing;

    Spot spot = spotAt(at, range);
    vec4 ground = paged(uPages, spot);
    vec3 normal = normalize(vec3(-ground.y, 1.0, -ground.z));
#ifdef MEASURE
    vec3 colour = measured(measure(position, ground, spot), normal);
#if defined(WATER) && (defined(FLOW) || defined(DEPOSIT))
    colour *= ground.x < uSeaLevel ? vec3(0.62, 0.72, 0.82) : vec3(1.0); // rivers mean little without their coast
#endif
#else
    vec3 light = lightAt(at);
#ifdef MATERIALS
    Skin skin = skinAt(weightsAt(spot, 0.0), weightsAt(spot, 1.0), position, across, up, normal, range);
#else
    Skin skin = Skin(sqrt(max(groundColour(ground, light.y, metres, 1.5 * pixelAt(range)), 0.0)), vec3(0.0));
#endif
#ifdef DRAPE
    vec4 drape = drapeAt(at, across, up, range);
    skin = Skin(skin.colour * (1.0 - drape.a) + drape.rgb, skin.lean * (1.0 - 0.7 * drape.a));
#endif
    vec3 colour = litGround(skin, normal, ground, light, position, direction, range);
#ifdef SKELETON
    colour = 0.3 + 0.8 * display(colour);
#else
    colour = display(pastSea(colour, ground, light, position, direction, range, east, south));
#endif
#endif

#ifdef MASK
    colour = withMask(colour, paged(uMarks, spot).x);
#endif
#ifdef CONTOURS
    colour = withContours(colour, ground, east, south);
#endif
#ifdef GRID
    colour = withGrid(colour, metres, east, south);
#endif
#ifdef WIREFRAME
    colour = withWireframe(colour);
#endif
#ifdef PATCHES
    colour = withPatches(colour, at, east, south);
#endif
    if (uRingRadius > 0.0) {
        colour = withRing(colour, position.xz, east, south);
    }
    fragment = vec4(colour, 1.0);
    gl_FragDepth = depthAt(range);

#ifdef AROUND_WINDOW
    // Where the full mesh is drawn this one stays behind it, filling any gap between the two.
    if (all(greaterThan(at, uWindow.xy)) && all(lessThan(at, uWindow.zw))) {
#ifdef SKELETON
        discard;
#endif
        gl_FragDepth = 0.99 + 0.009 * gl_FragDepth;
    }
#endif
}
