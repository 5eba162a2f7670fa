#include "frame.glsl"
#include "air.glsl"
#include "water.glsl"

centroid in vec3 vPosition;
centroid in float vTop;
flat in vec3 vNormal;
out vec4 fragment;

void main() {
    float range = length(vPosition), height = vPosition.y + uEye.y;
    vec2 metres = vPosition.xz + uEye.xz;
    float bed = mix(height, height - vTop, 0.3);
    float strata = noiseAt(vec2(0.03 * (metres.x + metres.y), bed), 0.5 * uExtent, pixelAt(range)).z;
    vec3 colour = vec3(0.2, 0.155, 0.115) * (1.0 + 0.9 * strata);
    colour *= uSkylight * 0.9 + uSunlight * (0.12 + 0.6 * max(dot(vNormal, uSun), 0.0));
    float wet = saturate((uSeaLevel - height) / pixelAt(range) + 1.0);
    fragment = vec4(display(seenPastSea(colour, vPosition, vPosition / range, range, height, wet, 1.0, 0.0)), 1.0);
    gl_FragDepth = depthAt(range);
}
