#include "frame.glsl"
#include "light.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUV;
layout(location = 3) in vec4 aColour;    // linear, with the material's
layout(location = 4) in mat4 aTransform; // of an instance, to metres from the eye
layout(location = 8) in vec2 aDraw;      // the same for a whole draw: the alpha of a hole, and the layer of shadow

out Point {
    centroid vec3 position;
    centroid vec3 normal;
    centroid vec4 colour;
    vec2 uv;
    flat float cutoff;
} point;

void main() {
    point.position = (aTransform * vec4(aPosition, 1.0)).xyz;
    point.uv = aUV;
    point.cutoff = aDraw.x;
    // Cofactors keep a normal upright on a squashed shape.
    mat3 m = mat3(aTransform), cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    point.normal = normalize(cofactors * aNormal) * sign(dot(m[0], cofactors[0]));
    point.colour = vec4(pow(max(aColour.rgb, 1e-6), vec3(2.0 / 2.2)), aColour.a); // our light has a gamma of 2
#ifdef CASTING
    // From above a prop is a little fatter, so that its shade shows round its foot.
    vec3 fattened = fromOverhead(point.position + vec3(0.25, 0.0, 0.25) * point.normal);
    gl_Position = vec4(aDraw.y == overheadLayer ? fattened : inCascade(point.position, uCascades[int(aDraw.y) & 3]), 1.0);
#else
    gl_Position = project(point.position);
#endif
}
