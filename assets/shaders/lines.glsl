// Lines a few pixels wide, in display colours.

// stroke is the coverage of a line width pixels wide whose middle is pixels away.
float stroke(float pixels, float width) {
    return saturate(0.5 * width + 0.5 - abs(pixels));
}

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
