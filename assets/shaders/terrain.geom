// Tells each corner which it is, so that fragments can find their triangle's edges.
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

in Point {
    vec3 position;
    centroid vec3 covered;
#ifdef STREAM
    centroid vec3 normal;
#endif
} corners[];

out Point {
    vec3 position;
    centroid vec3 covered;
#ifdef STREAM
    centroid vec3 normal;
#endif
} point;
out vec2 vBarycentric;
out float gl_ClipDistance[2];

void main() {
    for (int i = 0; i < 3; i++) {
        point.position = corners[i].position;
        point.covered = corners[i].covered;
#ifdef STREAM
        point.normal = corners[i].normal;
#endif
        vBarycentric = vec2(i == 0, i == 1);
        gl_Position = gl_in[i].gl_Position;
        gl_ClipDistance[0] = gl_in[i].gl_ClipDistance[0];
        gl_ClipDistance[1] = gl_in[i].gl_ClipDistance[1];
        gl_PrimitiveID = gl_PrimitiveIDIn;
        EmitVertex();
    }
}
