// The ground's materials, mixed by their weights. The colour is the one that the export bakes.

uniform sampler2DArray uMaterialColours; // alpha is relief
uniform sampler2DArray uMaterialNormals; // green points to the picture's top
uniform sampler2D uVariation;            // four unrelated clouds

// Skin is a colour as it is stored, which is the root of its light, and how far its normal leans.
struct Skin {
    vec3 colour, lean;
};

// Plane is a way of laying textures: where a pixel lies on it, and the ways to the next pixels.
struct Plane {
    vec3 right, down;
    vec2 position, across, up; // metres, from the eye
    float footprint;
};

const float farScale = 13.7;

// layerAt returns a material's colour and relief, and the lean of its normal to the right and up.
// Shifted copies of the texture take turns so that it makes no rows, and a large copy varies it from afar.
vec4 layerAt(int material, Plane plane, vec2 wander, out vec2 lean) {
    vec4 place = uMaterialPlaces[material], gain = uMaterialGains[material], mean = uMaterialMeans[material];
    vec2 uv = plane.position * place.w + vec2(dot(place.xyz, plane.right), dot(place.xyz, plane.down));
    float width = plane.footprint * place.w, farWidth = max(width / farScale, 1.0 / 256.0);
    vec3 farAt = vec3((plane.position + vec2(dot(uEye, plane.right), dot(uEye, plane.down)) + wander) * place.w / farScale, gain.w);
    float side = float(textureSize(uMaterialColours, 0).x);
    float turn = 6.0 * textureLod(uVariation, uv / 64.0, 0.0).r;
    const vec3 hop = vec3(0.618, 0.383, 0.0);
#ifdef QUICK
    vec4 near = textureLod(uMaterialColours, vec3(uv, gain.w) + round(turn) * hop, round(log2(width * side)));
    vec3 far = textureLod(uMaterialColours, farAt, round(log2(farWidth * side))).rgb;
    lean = vec2(0.0);
#else
    vec3 first = vec3(uv, gain.w) + floor(turn) * hop, second = first + hop;
    vec2 across = plane.across * place.w, up = plane.up * place.w;
    vec4 a = textureGrad(uMaterialColours, first, across, up), b = textureGrad(uMaterialColours, second, across, up);
    float blend = smoothstep(0.3, 0.7, fract(turn) + 0.3 * (b.a - a.a));
    vec4 near = mix(a, b, blend);
    vec3 far = textureLod(uMaterialColours, farAt, log2(farWidth * side)).rgb;
    lean = 2.0 * mix(textureGrad(uMaterialNormals, first, across, up).xy, textureGrad(uMaterialNormals, second, across, up).xy, blend) - 1.0;
    // The large copy gives distant cliffs their crags.
    lean += (2.0 * textureLod(uMaterialNormals, farAt, log2(farWidth * side)).xy - 1.0) * smoothstep(0.0, 0.02, width);
    lean *= mean.w;
#endif
    vec3 colour = near.rgb * mix(vec3(1.0), far / max(mean.rgb, 0.004), 0.6);
    return mix(vec4(0.5), vec4(colour, near.a), mean.w) * vec4(gain.rgb, 1.0);
}

// planeOf returns the plane that faces along X, Y or Z.
Plane planeOf(int axis, vec3 position, vec3 across, vec3 up) {
    vec3 right = axis == 0 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0), down = axis == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
    mat3x2 onto = transpose(mat2x3(right, down));
    Plane plane = Plane(right, down, onto * position, onto * across, onto * up, 0.0);
    vec2 sides = max(vec2(length(plane.across), length(plane.up)), 1e-9);
    float longer = max(sides.x, sides.y), shortened = max(sqrt(min(sides.x, sides.y) / longer), 0.3);
    plane.footprint = longer * shortened;
    plane.across *= mix(1.0, shortened, uSharpening.x);
    plane.up *= mix(1.0, shortened, uSharpening.x);
    return plane;
}

int present(vec4 weights) {
    return int(dot(step(0.002, weights), vec4(1.0, 2.0, 4.0, 8.0)));
}

// skinAt mixes the materials by the weights of the first four and of the rest. across and up are
// the changes in position from one pixel to the next.
Skin skinAt(vec4 first, vec4 rest, vec3 position, vec3 across, vec3 up, vec3 normal, float range) {
    vec4 clouds = textureLod(uVariation, (position.xz + uEye.xz) / 2300.0, log2(pixelAt(range) * 256.0 / 2300.0)) - 0.5;
    // Steep ground takes its textures from the side, so that they do not stretch.
    vec3 facing = max(normal * normal - 0.25, 0.0);
#ifdef QUICK
    facing = step(max(facing.x, max(facing.y, facing.z)), facing);
#endif
    facing *= facing;
    facing /= facing.x + facing.y + facing.z;
    int planes = present(vec4(facing, 0.0));

    // Loops visit only what is there: unlike a branch, that saves a software renderer the work too.
    Skin sum = Skin(vec3(0.0), vec3(0.0));
    float total = 1e-9;
    for (int materials = present(first) | present(rest) << 4; materials != 0; materials &= materials - 1) {
        int material = findLSB(materials);
        vec4 layer = vec4(0.0);
        vec3 lean = vec3(0.0);
        for (int axes = planes; axes != 0; axes &= axes - 1) {
            int axis = findLSB(axes);
            Plane plane = planeOf(axis, position, across, up);
            float part = dot(facing, vec3(equal(ivec3(axis), ivec3(0, 1, 2))));
            vec2 tilt;
            layer += part * layerAt(material, plane, 90.0 * clouds.ba, tilt);
            lean += part * (tilt.x * plane.right - tilt.y * plane.down);
        }
        // Where materials meet, whichever stands higher shows.
        float weight = dot(material < 4 ? first : rest, vec4(equal(ivec4(material & 3), ivec4(0, 1, 2, 3))));
        float share = weight * exp2(10.0 * (layer.a - 0.5));
        sum = Skin(sum.colour + share * layer.rgb, sum.lean + share * lean);
        total += share;
    }
    vec3 colour = min(sum.colour / total * (1.0 + clouds.g * vec3(0.34, 0.24, 0.16)), 1.0);
    return Skin(colour, (sum.lean - normal * dot(sum.lean, normal)) / total);
}
