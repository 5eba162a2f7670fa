#include "frame.glsl"
#include "air.glsl"
#include "water.glsl"
#include "light.glsl"
#include "overview.glsl"
#include "pages.glsl"
#include "ground.glsl"
#include "materials.glsl"
#include "drape.glsl"
#include "overlay.glsl"

in Point {
    vec3 position;         // at the pixel's centre, for derivatives
    centroid vec3 covered; // never outside the triangle
} point;
out vec4 fragment;

#ifdef WIREFRAME
in vec2 vBarycentric;

vec3 withWireframe(vec3 colour) {
    vec3 weights = vec3(vBarycentric, 1.0 - vBarycentric.x - vBarycentric.y);
    vec3 across = dFdx(weights), up = dFdy(weights);
    vec3 perWeight = inversesqrt(across * across + up * up + 1e-20);
    vec3 pixels = weights * perWeight;
    float line = stroke(min(pixels.x, min(pixels.y, pixels.z)), 0.9);
    // Tiny triangles would be all edge, and hide the shading.
    line *= mix(0.45, 1.0, smoothstep(1.0, 8.0, min(perWeight.x, min(perWeight.y, perWeight.z))));
    float dark = 1.0 - smoothstep(0.1, 0.26, dot(colour, vec3(0.3, 0.6, 0.1)));
    return mix(colour, mix(vec3(0.02, 0.03, 0.05), vec3(0.45, 0.55, 0.62), dark * dark), uWireOpacity * line);
}
#endif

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
    vec3 colour = palette(measure(position, ground, spot), 1.0) * (0.62 + 0.38 * saturate(0.3 + dot(normal, uSun)));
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
    float toSurface = range; // shadows fall on the sea, not on its bed
#ifdef WATER
    toSurface = uEye.y > uSeaLevel && position.y + uEye.y < uSeaLevel ? seaRange(direction) : range;
#endif
    float unshaded = pastProps(position - direction * (range - toSurface), vec3(0.0), toSurface);
    float sheltered = underProps(position, range);
    light.x *= unshaded * (1.0 - 0.6 * sheltered);
    // A prop that hides the sun hides some sky too, which shows in the shadow of a hill.
    float hollow = light.y + ground.w + 0.3 * (1.0 - unshaded) + 0.7 * sheltered;
    vec3 colour = lit(skin.colour * skin.colour, normalize(normal + skin.lean), light.x, hollow);
#ifdef SKELETON
    colour = 0.3 + 0.8 * display(colour);
#else
    float shore = max(length(ground.y * east + ground.z * south), 1e-6 * uSpan);
    float wet = saturate((uSeaLevel - ground.x) / shore + 1.0);
    colour = display(seenPastSea(colour, position, direction, range, ground.x, wet, light.x, light.z));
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
