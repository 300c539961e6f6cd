// Measures the errors of the basket option and the path tracer, and of their peers' methods, on the
// CPU runner. An error is the standard deviation over independent seeds, since no method is biased.
// It fails if a ratio in equal_error.hpp is not what it measures.
#include <vector>

#include <wavedice/sobol_directions.hpp>

#include "../../examples/basket_option.hpp"
#include "../../examples/example.hpp"
#include "../../examples/path_tracer.hpp"
#include "equal_error.hpp"

namespace {

namespace wd = wavedice;

// The mean, over the elements of get_estimates(seed), of their variance between seeds.
template <class GetEstimates>
double measure_variance(unsigned seed_count, GetEstimates get_estimates) {
    std::vector<std::vector<double>> replicates(seed_count);
    for (unsigned seed = 0; seed < seed_count; ++seed) replicates[seed] = get_estimates(seed);
    double sum_of_squares = 0;
    for (std::size_t i = 0; i < replicates[0].size(); ++i) {
        double mean = 0;
        for (const auto& estimates : replicates) mean += estimates[i] / seed_count;
        for (const auto& estimates : replicates) sum_of_squares += std::pow(estimates[i] - mean, 2);
    }
    return sum_of_squares / (seed_count - 1) / static_cast<double>(replicates[0].size());
}

// Sobol points under the peer's randomisation: a digital shift of linearly scrambled directions.
struct shifted_points {
    using point_engine = wd::sobol32;

    const std::uint32_t* directions;
    wd::array<std::uint32_t, basket::assets> shifts;

    __device__ point_engine engine(unsigned dimension, std::uint64_t point) const {
        const point_engine plain(directions + std::size_t{32} * dimension, point);
        return point_engine::resume(plain.directions(), plain.index(),
                                    plain.point() ^ shifts[static_cast<int>(dimension)]);
    }
};

// Multiplies each dimension's direction numbers by a random unit triangular matrix over GF(2).
std::vector<std::uint32_t> scramble_linearly(const std::vector<std::uint32_t>& directions,
                                             wd::philox4x32& rng) {
    std::vector<std::uint32_t> scrambled(directions.size());
    for (std::size_t first = 0; first < directions.size(); first += 32) {
        for (std::uint32_t bit = 1; bit != 0; bit <<= 1) {
            const std::uint32_t column = bit | (rng() & (bit - 1));
            for (std::size_t j = first; j < first + 32; ++j)
                scrambled[j] ^= (directions[j] & bit) != 0 ? column : 0;
        }
    }
    return scrambled;
}

template <class Points>
std::vector<double> price_basket(Points points, unsigned path_count) {
    using namespace basket;
    const unsigned thread_count = path_count / paths_per_thread;
    const support::device_vector<payoffs> sums(thread_count);
    support::launch(walk<Points>, thread_count / 32, 32, points, make_market(), sums.data());
    double price = 0;
    for (const payoffs& sum : sums.to_host()) price += double{sum.arithmetic} / path_count;
    return {price};
}

// Prints a row, and returns the peer's variance over ours.
double print_errors(const char* job, unsigned path_count, double variance, double peer_variance) {
    std::printf("| %s | %u | %.3g | %.3g | %.2f |\n", job, path_count, std::sqrt(variance),
                std::sqrt(peer_variance), peer_variance / variance);
    return peer_variance / variance;
}

double compare_baskets(unsigned path_count) {
    constexpr unsigned seed_count = 512;
    const auto directions = wd::sobol_directions<std::uint32_t>(basket::assets);
    const support::device_vector plain(directions);
    const double variance = measure_variance(seed_count, [&](unsigned seed) {
        return price_basket(
            wd::owen_sobol_stream<std::uint32_t>(plain.data(), basket::assets, seed), path_count);
    });
    const double peer_variance = measure_variance(seed_count, [&](unsigned seed) {
        wd::philox4x32 rng(seed);
        const support::device_vector scrambled(scramble_linearly(directions, rng));
        return price_basket(shifted_points{scrambled.data(), rng.next<basket::assets>()},
                            path_count);
    });
    return print_errors("basket option", path_count, variance, peer_variance);
}

template <class Directions>
double measure_pixel_variance(unsigned sample_count) {
    constexpr unsigned width = 64;
    const support::device_vector<float> image(std::size_t{width} * width);
    return measure_variance(16, [&](unsigned seed) {
        const tracer::scene view{width, sample_count, bench::tracer_ball_albedo,
                                 bench::tracer_floor_albedo, seed};
        support::launch(tracer::render<Directions>, width, width, view, image.data());
        const std::vector<float> pixels = image.to_host();
        return std::vector<double>(pixels.begin(), pixels.end());
    });
}

double compare_tracers(unsigned sample_count) {
    return print_errors("path tracer", sample_count,
                        measure_pixel_variance<tracer::owen_directions>(sample_count),
                        measure_pixel_variance<tracer::philox_directions>(sample_count));
}

bool is_near(const char* name, double recorded, double measured, double relative_tolerance) {
    if (std::abs(measured / recorded - 1) <= relative_tolerance) return true;
    std::fprintf(stderr, "%s is %g, but measures %g\n", name, recorded, measured);
    return false;
}

bool check_ratios() {
    std::puts("| job | paths | wavedice's error | the peer's | ratio of variances |");
    std::puts("|---|--:|--:|--:|--:|");
    compare_baskets(1 << 12);
    const double basket_ratio = compare_baskets(1 << 16);
    const double tracer_ratio = compare_tracers(bench::tracer_sample_count);
    compare_tracers(4 * bench::tracer_sample_count);
    // A linear scramble's errors have heavy tails, so their variance converges slowly.
    const bool is_basket_near =
        is_near("basket_peer_path_ratio", bench::basket_peer_path_ratio, basket_ratio, 0.3);
    return is_near("tracer_peer_path_ratio", bench::tracer_peer_path_ratio, tracer_ratio, 0.03) &&
           is_basket_near;
}

}  // namespace

int main() { return example::run(check_ratios); }
