// A path tracer for a diffuse unit ball on a diffuse floor, under a white sky, seen from above at
// an angle. Each bounce of each pixel is an owen_sequence.
#pragma once

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

namespace tracer {

namespace wd = wavedice;

using vector = wd::array<float, 3>;

constexpr unsigned most_bounces = 4;

struct scene {
    unsigned width;  // and height, in pixels
    unsigned samples;
    float ball_albedo;
    float floor_albedo;
    std::uint64_t seed;
};

// The directions of one pixel's paths. A path draws its bounces in order.
struct owen_directions {
    wd::owen_sequence<2, std::uint32_t> sequences[most_bounces];

    __device__ owen_directions(std::uint64_t seed, unsigned pixel) {
        for (unsigned bounce = 0; bounce < most_bounces; ++bounce)
            sequences[bounce] = {seed, pixel * most_bounces + bounce};
    }
    __device__ vector draw(unsigned sample, unsigned bounce) const {
        return wd::cosine_hemisphere_distribution<float>().invert(sequences[bounce](sample));
    }
};

struct philox_directions {
    std::uint64_t seed;
    unsigned pixel;

    __device__ vector draw(unsigned sample, unsigned bounce) const {
        return wd::cosine_hemisphere_distribution<float>()(
            wd::keyed(seed, sample, pixel * most_bounces + bounce));
    }
};

// The ball's centre is the origin, and the floor is at z = -1.
struct ray {
    vector start;
    vector direction;

    __host__ __device__ static ray from_camera(unsigned pixel, unsigned width) {
        const float x =
            5 * (static_cast<float>(pixel % width) + 0.5f) / static_cast<float>(width) - 2.5f;
        const unsigned row = pixel / width;
        const float y = 2 - 5 * (static_cast<float>(row) + 0.5f) / static_cast<float>(width);
        return {{{x, 0.8f * y - 6, 0.6f * y + 8}}, {{0, 0.6f, -0.8f}}};
    }

    // The distance to each surface, or 0 for a miss.
    __host__ __device__ float to_floor() const {
        return direction[2] < 0 ? (-1 - start[2]) / direction[2] : 0;
    }
    __host__ __device__ float to_ball() const {
        float along = 0;
        float square = -1;
        for (int i = 0; i < 3; ++i) {
            along -= start[i] * direction[i];
            square += start[i] * start[i];
        }
        return along > 0 && along * along > square ? along - sqrtf(along * along - square) : 0;
    }
    __host__ __device__ void move(float distance) {
        for (int i = 0; i < 3; ++i) start[i] += distance * direction[i];
    }
};

// A direction about the z axis, turned to be about `normal` by a Householder reflection.
__device__ inline vector about(vector normal, vector local) {
    const float sign = normal[2] < 0 ? -1.0f : 1.0f;
    local[2] *= -sign;
    normal[2] += sign;
    const float share =
        (normal[0] * local[0] + normal[1] * local[1] + normal[2] * local[2]) / fabsf(normal[2]);
    for (int i = 0; i < 3; ++i) local[i] -= share * normal[i];
    return local;
}

template <class Directions>
__global__ void render(scene view, float* image) {
    const unsigned pixel = support::thread_id();
    Directions directions{view.seed, pixel};
    float sum = 0;
    for (unsigned sample = 0; sample < view.samples; ++sample) {
        ray path = ray::from_camera(pixel, view.width);
        float weight = 1;
        // Unrolled, so that the sequences stay in registers. Clang 15 cannot do that with a break.
        bool is_finished = false;
        WAVEDICE_UNROLL
        for (unsigned bounce = 0; bounce <= most_bounces; ++bounce) {
            if (is_finished) continue;
            const float to_ball = path.to_ball();
            const float distance = to_ball > 0 ? to_ball : path.to_floor();
            if (distance <= 0) sum += weight;
            is_finished = distance <= 0 || bounce == most_bounces;
            if (is_finished) continue;
            path.move(distance);
            weight *= to_ball > 0 ? view.ball_albedo : view.floor_albedo;
            const vector local = directions.draw(sample, bounce);
            path.direction = to_ball > 0 ? about(path.start, local) : local;
        }
    }
    image[pixel] = sum / static_cast<float>(view.samples);
}

}  // namespace tracer
