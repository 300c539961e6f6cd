// Every distribution. Adding an entry here adds it to all generic tests. An entry has:
//
// - a name;
// - a test_scope;
// - the type and the roles of the constructor's parameters, for tests that choose the arguments;
// - the exact law of its values, or of their first component, or no_law();
// - a constructor expression, in which Math is the math policy that the test chooses.
//
// data/golden.inc records each entry's values, so never change an entry's name or arguments.
#pragma once

#include <wavedice/test_data.hpp>

#include "distribution_entry.hpp"

namespace support {

namespace entries {

constexpr role location = role::location;
constexpr role exponent = role::exponent;
constexpr role scale = role::scale;
constexpr role shape = role::shape;
constexpr role probability = role::probability;
constexpr role trials = role::trials;

constexpr double sparse_weights[] = {3, 0, 0.01, 7, 1, 1, 0, 20, 2.5, 0.3, 0};
constexpr float piece_boundaries[] = {-1, 0, 0.25f, 7};
constexpr double piece_densities[] = {0, 3, 3, 1};

}  // namespace entries

constexpr int first_entry_counter = __COUNTER__ + 1;

// Integers and Bernoulli trials.
DISTRIBUTION_ENTRY(bits8, every_engine, parameters(), grid_law(0, 1, 0x1p8),
                   wd::bits_distribution<std::uint8_t>());
DISTRIBUTION_ENTRY(bits16, every_engine, parameters(), grid_law(0, 1, 0x1p16),
                   wd::bits_distribution<std::uint16_t>());
DISTRIBUTION_ENTRY(bits32, every_engine, parameters(), grid_law(0, 1, 0x1p32),
                   wd::bits_distribution<std::uint32_t>());
DISTRIBUTION_ENTRY(bits64, every_engine, parameters(), uniform_law(0, 0x1p64),
                   wd::bits_distribution<std::uint64_t>());
DISTRIBUTION_ENTRY(int32, every_engine, parameters(trials, trials), grid_law(-3, 1, 13),
                   wd::uniform_int_distribution<int>(-3, 9));
DISTRIBUTION_ENTRY(int64, every_engine, parameters(trials, trials), uniform_law(-4e18, 8e18),
                   wd::uniform_int_distribution<std::int64_t>(-4'000'000'000'000'000'000,
                                                              8'000'000'000'000'000'000));
DISTRIBUTION_ENTRY(integers, reduced, parameters(trials, trials), uniform_law(-5e18, 0x1p63),
                   wd::uniform_int_distribution<std::int64_t>(-5'000'000'000'000'000'000));
DISTRIBUTION_ENTRY(bernoulli_float, every_engine, parameters<float>(probability),
                   weighted_law({0.75, 0.25}), wd::bernoulli_distribution<float>(0.25f));
DISTRIBUTION_ENTRY(bernoulli_double, every_engine, parameters(probability),
                   weighted_law({0.1, 0.9}), wd::bernoulli_distribution<double>(0.9));
DISTRIBUTION_ENTRY(dyadic_bernoulli_half, reduced, parameters<float>(probability),
                   weighted_law({11, 5}), wd::bernoulli_distribution<wd::half>(0.3125));
REAL_ENTRIES(dyadic_bernoulli, reduced, parameters<T>(probability), weighted_law({11, 5}),
             wd::bernoulli_distribution<T>(0.3125));
DISTRIBUTION_ENTRY(bernoulli16_float, reduced, parameters<float>(probability),
                   weighted_law({11, 5}), wd::bernoulli16_distribution(0.3125f));
DISTRIBUTION_ENTRY(mask_half, reduced, parameters<float>(probability), bernoulli_mask_law(0.3),
                   wd::bernoulli_mask_distribution<wd::half>(0.3f));
REAL_ENTRIES(mask, reduced, parameters<T>(probability), bernoulli_mask_law(0.3),
             wd::bernoulli_mask_distribution<T>(0.3f));

// Counts.
DISTRIBUTION_ENTRY(poisson_small, every_engine, parameters(scale), poisson_law(3.7),
                   wd::poisson_distribution<>(3.7));
DISTRIBUTION_ENTRY(poisson_large, every_engine, parameters(scale), poisson_law(750),
                   wd::poisson_distribution<>(750));
DISTRIBUTION_ENTRY(poisson_4, reduced, parameters(scale), poisson_law(4),
                   wd::poisson_distribution<>(4));
DISTRIBUTION_ENTRY(poisson_45, reduced, parameters(scale), poisson_law(45),
                   wd::poisson_distribution<>(45));
DISTRIBUTION_ENTRY(poisson_5000, reduced, parameters(scale), poisson_law(5000),
                   wd::poisson_distribution<>(5000));
DISTRIBUTION_ENTRY(poisson_2000000000, reduced, parameters(scale), normal_law(2e9, std::sqrt(2e9)),
                   wd::poisson_distribution<>(2e9));
DISTRIBUTION_ENTRY(binomial_search, standard, parameters(trials, probability),
                   binomial_law(30, 0.8), wd::binomial_distribution<int>(30, 0.8));
DISTRIBUTION_ENTRY(binomial_rejection, standard, parameters(trials, probability),
                   normal_law(0.3 * 0x1p64, std::sqrt(0.21 * 0x1p64)),
                   wd::binomial_distribution<>(~std::uint64_t{0}, 0.3));
DISTRIBUTION_ENTRY(geometric, standard, parameters(probability), exponential_law(1e-16),
                   wd::geometric_distribution<>(1e-16));
DISTRIBUTION_ENTRY(negative_binomial, standard, parameters(shape, probability),
                   gamma_law(0.7, 1e15), wd::negative_binomial_distribution<>(0.7, 1e-15));
DISTRIBUTION_ENTRY(hypergeometric_search, standard, parameters(trials, trials, trials),
                   hypergeometric_law(30, 50, 9), wd::hypergeometric_distribution<>(30, 50, 9));
DISTRIBUTION_ENTRY(hypergeometric_ratio, reduced, parameters(trials, trials, trials),
                   normal_law(0x3p59, std::sqrt(0x3p56)),
                   wd::hypergeometric_distribution<>(3ULL << 60, 1ULL << 60, 1ULL << 61));
DISTRIBUTION_ENTRY(multinomial, reduced, parameters(scale, scale, scale),
                   binomial_law(100, 5 / 8.25),
                   wd::multinomial_distribution<int, 3>(100, wd::array<double, 3>{{5, 0.25, 3}}));

// Uniform, normal, log-normal and exponential reals.
DISTRIBUTION_ENTRY(uniform_half, every_engine, parameters<float>(location, location),
                   grid_law(-1, 0x1p-11, 4096), wd::uniform_real_distribution<__half>(-1, 1));
DISTRIBUTION_ENTRY(uniform_float, every_engine, parameters<float>(location, location),
                   uniform_law(-2, 5), wd::uniform_real_distribution<float>(-2, 5));
DISTRIBUTION_ENTRY(uniform_double, every_engine, parameters(location, location),
                   uniform_law(0.1, 0.7),
                   wd::uniform_real_distribution<double, wd::open_open>(0.1, 0.7));
DISTRIBUTION_ENTRY(half_open_uniform_bfloat16, reduced, parameters<float>(location, location),
                   no_law(), wd::uniform_real_distribution<wd::bfloat16>(-1, 3));
DISTRIBUTION_ENTRY(half_open_uniform_double, reduced, parameters(location, location),
                   uniform_law(-2, 5), wd::uniform_real_distribution<double>(-2, 5));
DISTRIBUTION_ENTRY(open_uniform_half, reduced, parameters<float>(location, location), no_law(),
                   wd::uniform_real_distribution<wd::half, wd::open_open>(-0.75, 3));
REAL_ENTRIES(open_uniform, reduced, parameters<T>(location, location), uniform_law(-0.75, 3),
             wd::uniform_real_distribution<T, wd::open_open>(-0.75, 3));
REAL_ENTRIES(closed_uniform, reduced, parameters<T>(location, location), uniform_law(-1, 3),
             wd::uniform_real_distribution<T, wd::closed_closed>(-1, 3));
DISTRIBUTION_ENTRY(normal_half, every_engine, parameters<float>(location, scale),
                   rounded_to_half(normal_law(1, 2)),
                   wd::normal_distribution<wd::half, Math>(1, 2));
DISTRIBUTION_ENTRY(normal_float, every_engine, parameters<float>(location, scale), normal_law(0, 1),
                   wd::normal_distribution<float, Math>());
DISTRIBUTION_ENTRY(normal_double, every_engine, parameters(location, scale), normal_law(-3, 0.5),
                   wd::normal_distribution<double, Math>(-3, 0.5));
DISTRIBUTION_ENTRY(normal_float_portable, every_engine, parameters<float>(location, scale),
                   normal_law(1, 3), wd::normal_distribution<float, wd::portable>(1, 3));
DISTRIBUTION_ENTRY(scaled_normal_half, reduced, parameters<float>(location, scale),
                   rounded_to_half(normal_law(0.25, 3)),
                   wd::normal_distribution<wd::half, Math>(0.25, 3));
REAL_ENTRIES(scaled_normal, reduced, parameters<T>(location, scale), normal_law(0.25, 3),
             wd::normal_distribution<T, Math>(0.25, 3));
DISTRIBUTION_ENTRY(lognormal_half_portable, every_engine, parameters<float>(exponent, scale),
                   rounded_to_half(lognormal_law(0.5, 0.25)),
                   wd::lognormal_distribution<__half, wd::portable>(0.5f, 0.25f));
DISTRIBUTION_ENTRY(lognormal_float, every_engine, parameters<float>(exponent, scale),
                   lognormal_law(1.5, 0.25), wd::lognormal_distribution<float, Math>(1.5f, 0.25f));
DISTRIBUTION_ENTRY(lognormal_double_portable, every_engine, parameters(exponent, scale),
                   lognormal_law(-1, 0.3),
                   wd::lognormal_distribution<double, wd::portable>(-1, 0.3));
DISTRIBUTION_ENTRY(scaled_lognormal_half, reduced, parameters<float>(exponent, scale), no_law(),
                   wd::lognormal_distribution<wd::half, Math>(0.25, 3));
REAL_ENTRIES(scaled_lognormal, reduced, parameters<T>(exponent, scale),
             without_moments(lognormal_law(0.25, 3)), wd::lognormal_distribution<T, Math>(0.25, 3));
DISTRIBUTION_ENTRY(exponential_float, every_engine, parameters<float>(scale), exponential_law(2),
                   wd::exponential_distribution<float, Math>(2));
DISTRIBUTION_ENTRY(exponential_double_portable, every_engine, parameters(scale),
                   exponential_law(0.3), wd::exponential_distribution<double, wd::portable>(0.3));
DISTRIBUTION_ENTRY(scaled_exponential_half, reduced, parameters<float>(scale),
                   rounded_to_half(exponential_law(3)),
                   wd::exponential_distribution<wd::half, Math>(3));
REAL_ENTRIES(scaled_exponential, reduced, parameters<T>(scale), exponential_law(3),
             wd::exponential_distribution<T, Math>(3));

// Other reals.
REAL_ENTRIES(cauchy, standard, parameters<T>(location, scale), affine_law(student_t_law(1), 3, 1),
             wd::cauchy_distribution<T, Math>(3, 1));
REAL_ENTRIES(laplace, standard, parameters<T>(location, scale), laplace_law(3, 1),
             wd::laplace_distribution<T, Math>(3, 1));
REAL_ENTRIES(logistic, standard, parameters<T>(location, scale), logistic_law(3, 1),
             wd::logistic_distribution<T, Math>(3, 1));
REAL_ENTRIES(gumbel, standard, parameters<T>(location, scale), gumbel_law(3, 1),
             wd::extreme_value_distribution<T, Math>(3, 1));
REAL_ENTRIES(weibull, standard, parameters<T>(shape, scale), weibull_law(1.5, 1),
             wd::weibull_distribution<T, Math>(1.5, 1));
REAL_ENTRIES(student_t, standard, parameters<T>(shape), student_t_law(3),
             wd::student_t_distribution<T, Math>(3));
REAL_ENTRIES(gamma, standard, parameters<T>(shape, scale), gamma_law(0.75, 1),
             wd::gamma_distribution<T, Math>(0.75, 1));
REAL_ENTRIES(log_gamma, standard, parameters<T>(shape, scale), log_gamma_law(0.125, 3),
             wd::log_gamma_distribution<T, Math>(0.125, 3));
REAL_ENTRIES(chi_squared, standard, parameters<T>(shape), gamma_law(3.5, 2),
             wd::chi_squared_distribution<T, Math>(7));
REAL_ENTRIES(beta, standard, parameters<T>(shape, shape), beta_law(0.5, 3),
             wd::beta_distribution<T, Math>(0.5, 3));
REAL_ENTRIES(fisher_f, standard, parameters<T>(shape, shape), fisher_f_law(1, 6),
             wd::fisher_f_distribution<T, Math>(1, 6));
DISTRIBUTION_ENTRY(noncentral_float, standard, parameters<float>(shape, scale),
                   noncentral_chi_squared_law(3, 7),
                   wd::noncentral_chi_squared_distribution<float, Math>(3, 7));
DISTRIBUTION_ENTRY(noncentral_double, reduced, parameters(shape, scale),
                   noncentral_chi_squared_law(0.5, 7),
                   wd::noncentral_chi_squared_distribution<double, Math>(0.5, 7));
REAL_ENTRIES(truncated_normal, standard, parameters<T>(location, scale, location, location),
             truncated_normal_law(0.25, 1, -0.5, 3),
             wd::truncated_normal_distribution<T, Math>(0.25, 1, -0.5, 3));
DISTRIBUTION_ENTRY(truncated_bfloat16, reduced,
                   parameters<float>(location, scale, location, location), no_law(),
                   wd::truncated_normal_distribution<wd::bfloat16, Math>(0, 0.02f, -0.04f, 0.04f));

// Vectors and rounding.
REAL_ENTRIES(circle, standard, parameters<T>(), coordinate_law(0.5),
             wd::circle_distribution<T, Math>());
REAL_ENTRIES(sphere, standard, parameters<T>(), coordinate_law(1),
             wd::sphere_distribution<T, Math>());
REAL_ENTRIES(hemisphere, reduced, parameters<T>(), coordinate_law(1.5),
             wd::cosine_hemisphere_distribution<T, Math>());
REAL_ENTRIES(disk, reduced, parameters<T>(), coordinate_law(1.5), wd::disk_distribution<T, Math>());
REAL_ENTRIES(ball, reduced, parameters<T>(), coordinate_law(2), wd::ball_distribution<T, Math>());
REAL_ENTRIES(dirichlet, standard, parameters<T>(shape, shape, shape), beta_law(0.5, 4),
             wd::dirichlet_distribution<T, 3, Math>(wd::array<T, 3>{{0.5, 1, 3}}));
REAL_ENTRIES(multivariate, reduced, parameters<T>(location, scale, location), normal_law(1, 2),
             wd::multivariate_normal_distribution<T, 3, Math>(
                 {{1, 2, 3}}, {{{{2, 0, 0}}, {{-1, 3, 0}}, {{0.5, 5, 0.25}}}}));
DISTRIBUTION_ENTRY(complex, reduced, parameters<float>(location, scale), normal_law(0, 1),
                   wd::complex_distribution(wd::normal_distribution<float, Math>()));
DISTRIBUTION_ENTRY(inverse_transform, reduced,
                   parameters<float>(location, scale, location, location),
                   truncated_normal_law(0.25, 1, -0.5, 3),
                   wd::inverse_transform_distribution(
                       wd::truncated_normal_distribution<float, Math>(0.25, 1, -0.5, 3)));
DISTRIBUTION_ENTRY(rounding, reduced, parameters<float>(location),
                   affine_law(weighted_law({0.4, 0.6}), 0.28125, 0.03125),
                   wd::stochastic_rounding<wd::fp8_e4m3>(0.3f));

// Distributions that point to memory.
TABLE_ENTRY(discrete, every_engine, parameters(),
            weighted_law({std::begin(sparse_weights), std::end(sparse_weights)}),
            wd::discrete_table(sparse_weights, std::size(sparse_weights)));
TABLE_ENTRY(table, reduced, parameters(), weighted_law({sparse_weights, sparse_weights + 5}),
            wd::discrete_table(sparse_weights, 5));
TABLE_ENTRY(piecewise, reduced, parameters<float>(),
            piecewise_linear_law({-1, 0, 0.25, 7}, {0, 3, 3, 1}),
            wd::piecewise_table<float>::linear(piece_boundaries, 4, piece_densities));
REAL_TABLE_ENTRIES(categorical, reduced, parameters<T>(scale, scale, scale),
                   weighted_law({3, 0, 0.01, 7, 1}),
                   weight_vector<wd::categorical_distribution<T>, T>{{3, 0, T(0.01), 7, 1}});
REAL_TABLE_ENTRIES(logits, reduced, parameters<T>(location, location, location),
                   weighted_law({std::exp(3), 1, std::exp(0.01), std::exp(7), std::exp(1)}),
                   weight_vector<wd::logit_categorical_distribution<T>, T>{{3, 0, T(0.01), 7, 1}});

// Test data.
DISTRIBUTION_ENTRY(nan_data, reduced, parameters<float>(), no_law(), wd::nan_distribution<float>());
DISTRIBUTION_ENTRY(infinity_data, reduced, parameters<float>(), no_law(),
                   wd::infinity_distribution<float>());
DISTRIBUTION_ENTRY(zero_data, reduced, parameters<float>(), no_law(),
                   wd::zero_distribution<float>());
DISTRIBUTION_ENTRY(small_integer_data, reduced, parameters<float>(), grid_law(1, 1, 10),
                   wd::small_integer_distribution<float>());
DISTRIBUTION_ENTRY(tenths_data, reduced, parameters<float>(), no_law(),
                   wd::tenths_distribution<float>());
DISTRIBUTION_ENTRY(hpl_data, reduced, parameters<float>(), uniform_law(-0.5, 0.5),
                   wd::hpl_distribution<float>());
DISTRIBUTION_ENTRY(low_precision_data, reduced, parameters<float>(), uniform_law(-6, 6),
                   wd::low_precision_distribution<float>());
DISTRIBUTION_ENTRY(ascii_data, reduced, parameters(), grid_law(' ', 1, 95),
                   wd::ascii_distribution<std::uint8_t>());

constexpr int entry_count = __COUNTER__ - first_entry_counter;

template <class Visit, int... Indices>
void visit_entries(Visit& visit, std::integer_sequence<int, Indices...> /*indices*/) {
    // Not a fold expression, for which Clang's nesting limit is 256.
    [[maybe_unused]] const int results[] = {(visit(typename entry_at<Indices>::type()), 0)...};
}

// Calls visit(entry) with an empty object of each entry's type.
template <class Visit>
void for_each_entry(Visit visit) {
    visit_entries(visit, std::make_integer_sequence<int, entry_count>());
}

// Calls visit(name, distribution) for each entry. Its tables are in host memory, and are valid
// during the call.
template <class Math = wd::portable, class Visit>
void for_each_distribution(Visit visit) {
    for_each_entry([&](auto entry) {
        const entry_instance<decltype(entry), Math> instance;
        visit(decltype(entry)::name, instance.host());
    });
}

// The same with the tables in device memory, for kernels and GPU fills.
template <class Math = wd::portable, class Visit>
void for_each_device_distribution(Visit visit) {
    for_each_entry([&](auto entry) {
        const entry_instance<decltype(entry), Math> instance;
        visit(decltype(entry)::name, instance.device());
    });
}

}  // namespace support
