// The distributions that fills are timed on, each with the standard library's where there is one.
#pragma once

#include <random>
#include <vector>

#include <wavedice/wavedice.hpp>

namespace bench {

inline std::vector<float> sampler_weights() { return {3, 1, 4, 1, 5, 9, 2, 6}; }

// `weights` are sampler_weights(), in the memory that is filled.
template <class Visit>
void for_each_sampler(const float* weights, Visit visit) {
    namespace wd = wavedice;
#define WITH_PEER(row, type, ...) visit(row, wd::type(__VA_ARGS__), std::type(__VA_ARGS__))
    visit("bits", wd::bits_distribution<>(), std::uniform_int_distribution<std::uint32_t>());
    WITH_PEER("uniform", uniform_real_distribution<float>, -1, 3);
    WITH_PEER("uniform, double", uniform_real_distribution<double>, -1, 3);
    WITH_PEER("uniform_int", uniform_int_distribution<int>, 1, 6);
    visit("bernoulli", wd::bernoulli_distribution<float>(0.3f), std::bernoulli_distribution(0.3));
    visit("bernoulli16", wd::bernoulli16_distribution(0.3f));
    WITH_PEER("normal", normal_distribution<float>, 0, 1);
    WITH_PEER("normal, double", normal_distribution<double>, 0, 1);
    visit("normal, half", wd::normal_distribution<wd::half>());
    WITH_PEER("lognormal", lognormal_distribution<float>, 0, 1);
    WITH_PEER("exponential", exponential_distribution<float>, 1);
    WITH_PEER("poisson 4", poisson_distribution<int>, 4);
    WITH_PEER("poisson 45", poisson_distribution<int>, 45);
    WITH_PEER("poisson 800", poisson_distribution<int>, 800);
    WITH_PEER("binomial 30, 0.2", binomial_distribution<int>, 30, 0.2);
    WITH_PEER("binomial 1459, 0.4", binomial_distribution<int>, 1459, 0.4);
    WITH_PEER("cauchy", cauchy_distribution<float>, 0, 1);
    WITH_PEER("chi_squared 5", chi_squared_distribution<float>, 5);
    WITH_PEER("extreme_value", extreme_value_distribution<float>, 0, 1);
    WITH_PEER("fisher_f 3, 7", fisher_f_distribution<float>, 3, 7);
    WITH_PEER("gamma 0.4", gamma_distribution<float>, 0.4f);
    WITH_PEER("gamma 3", gamma_distribution<float>, 3);
    WITH_PEER("gamma 3, double", gamma_distribution<double>, 3);
    WITH_PEER("geometric 0.1", geometric_distribution<int>, 0.1);
    WITH_PEER("negative_binomial 5, 0.3", negative_binomial_distribution<int>, 5, 0.3);
    WITH_PEER("student_t 4", student_t_distribution<float>, 4);
    WITH_PEER("weibull 1.5", weibull_distribution<float>, 1.5f);
#undef WITH_PEER
    visit("beta 0.5, 3", wd::beta_distribution<float>(0.5f, 3));
    visit("categorical of 8", wd::categorical_distribution<float>(weights, 8));
    visit("circle", wd::circle_distribution<float>());
    visit("dirichlet of 4", wd::dirichlet_distribution<float, 4>(sampler_weights().data()));
    visit("laplace", wd::laplace_distribution<float>());
    visit("log_gamma 0.01", wd::log_gamma_distribution<float>(0.01f));
    visit("logistic", wd::logistic_distribution<float>());
    visit("logit_categorical of 8", wd::logit_categorical_distribution<float>(weights, 8));
    visit("ball", wd::ball_distribution<float>());
    visit("hypergeometric 500, 700, 300", wd::hypergeometric_distribution<int>(500, 700, 300));
    visit("multinomial of 3", wd::multinomial_distribution<int, 3>(1000, {{1, 24, 75}}));
    visit("noncentral_chi_squared 3, 7", wd::noncentral_chi_squared_distribution<float>(3, 7));
    visit("sphere", wd::sphere_distribution<float>());
    visit("stochastic_rounding", wd::stochastic_rounding<wd::bfloat16>(0.3f));
    visit("truncated_normal -2, 2", wd::truncated_normal_distribution<float>(0, 1, -2, 2));
}

}  // namespace bench
