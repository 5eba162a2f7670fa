// Sky, haze and display. Light is linear, with a gamma of 2 at each end.

uniform sampler2D uNoise; // tiles; xy is the slope of z, and w is unrelated

// noiseAt filters for a pixel of footprint metres. It runs from -0.5 to 0.5.
vec4 noiseAt(vec2 metres, float period, float footprint) {
    return textureLod(uNoise, metres / period, log2(footprint * 256.0 / period)) - 0.5;
}

vec3 hazeColour(vec3 direction) {
    float sunward = max(dot(direction, uSun), 0.0);
    sunward *= sunward;
    return uHorizon + uSunlight * (0.16 * sunward * sunward);
}

vec3 skyColour(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    low *= low;
    low *= low;
    return mix(uZenith, hazeColour(direction), 0.35 * low + 0.65 * low * low * low);
}

vec3 heavens(vec3 direction) {
    float off = 1.0 - dot(direction, uSun);
    vec3 colour = skyColour(direction) + uSunlight * (0.5 / (1.0 + 700.0 * off) + 8.0 * smoothstep(-1.3e-4, -0.9e-4, -off));
    float height = max(direction.y, 0.0) + 0.09;
    vec2 at = direction.xz / height;
    float cloud = noiseAt(at * vec2(0.7, 1.2), 17.0, uPixel / (height * height)).w;
    float cover = smoothstep(0.03, 0.33, cloud) * smoothstep(0.0, 0.16, direction.y);
    return mix(colour, hazeColour(direction) * 0.6 + uSunlight * 0.36, 0.75 * cover);
}

#ifdef STREAM
// mistAt returns how much of what is seen has gone: all of it where streamed ground ends.
float mistAt(vec3 direction, float range) {
    float mist = smoothstep(0.3, 0.99, range * length(direction.xz) * uMist.y);
    return uMist.x * mist * mist;
}
#endif

vec3 throughHaze(vec3 colour, vec3 direction, float range) {
    float thickness = range * uHaze;
    // Blue scatters first, so the middle distance turns blue before it turns pale.
    vec3 clear = exp2(-thickness * vec3(0.72, 0.95, 1.35));
    colour = mix(hazeColour(direction), colour, clear);
#ifdef STREAM
    colour = mix(colour, skyColour(direction), mistAt(direction, range));
#endif
    return colour;
}

// display rolls off highlights, and dithers so that skies do not band.
vec3 display(vec3 light) {
    vec3 squared = light * light;
    vec3 colour = sqrt(max(light, 0.0) * inversesqrt(sqrt(1.0 + squared * squared)));
    return colour + (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
