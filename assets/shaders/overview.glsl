// The light on the whole terrain.

uniform sampler2D uLight; // sunlit share, hollowness of the wider land, share of land nearby

vec3 lightAt(vec2 at) {
    vec3 light = textureLod(uLight, (at / uOverviewStep + 0.5) / vec2(textureSize(uLight, 0)), 0.0).xyz;
    return vec3(light.x, 2.0 * light.y - 256.0 / 255.0, light.z);
}
