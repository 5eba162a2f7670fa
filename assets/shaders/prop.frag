#include "frame.glsl"
#include "air.glsl"
#include "water.glsl"
#include "light.glsl"
#include "overview.glsl"

uniform sampler2D uProp;

in Point {
    centroid vec3 position;
    centroid vec3 normal;
    centroid vec4 colour;
    vec2 uv;
    flat float cutoff;
} point;
out vec4 fragment;

void main() {
    vec4 paint = point.colour;
#ifdef TEXTURE
    vec4 texel = texture(uProp, point.uv);
    // Mipmaps thin out leaves, unless alpha grows with the level.
    paint *= vec4(texel.rgb * texel.rgb, texel.a * (1.0 + 0.2 * max(textureQueryLod(uProp, point.uv).x, 0.0)));
#endif
#ifdef HOLES
    if (paint.a < point.cutoff) {
        discard;
    }
#endif
#ifndef CASTING
    vec3 position = point.position, normal = normalize(gl_FrontFacing ? point.normal : -point.normal);
    float range = mix(-position.y, length(position), uPerspective);
    vec3 direction = mix(uForward, position / range, uPerspective);
    vec3 light = vec3(1.0, 0.0, 0.0);
#ifdef GROUND_LIGHT
    light = lightAt(sampleAt(position));
#endif
    vec3 colour = lit(paint.rgb, normal, light.x * pastProps(position, normal, range), light.y);
    // What faces down sees the lit ground in place of the sky.
    colour += paint.rgb * (0.55 - 0.55 * normal.y) * (uSkylight * 0.7 + uSunlight * (0.1 * max(uSun.y, 0.0) * light.x));
    fragment = vec4(throughHaze(colour, direction, range), 1.0);
#ifdef WATER
    // The sea has been drawn already, and what is under it fades into that.
    float depth = uSeaLevel - uEye.y - position.y;
    if (uEye.y < uSeaLevel) {
        fragment.rgb = underwater(colour, range);
    } else if (depth > 0.0) {
        fragment *= vec4(0.5, 0.85, 0.9, 0.45 * exp2(-1.5 * depth / max(-direction.y, 0.2)));
    }
#endif
    fragment.rgb = display(fragment.rgb);
    gl_FragDepth = depthAt(range);
#endif
}
