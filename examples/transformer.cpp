// The random parts of a language model, in bfloat16: initial weights, dropout and token sampling.
#include "transformer.hpp"

#include <algorithm>
#include <vector>

#include <wavedice/fill_gpu.hpp>

#include "example.hpp"

namespace {

using namespace transformer;

constexpr unsigned weights = 1 << 17;

bool check() {
    wd::generator<> gen(2027);

    // A normal with a stddev of 0.02, cut at two of those, has a stddev of 0.017593.
    const support::device_vector<wd::bfloat16> layer(weights);
    gen.fill(wd::gpu{}, wd::truncated_normal_distribution<wd::bfloat16>(0, 0.02f, -0.04f, 0.04f),
             layer.data(), weights);
    double mean_square = 0;
    for (const wd::bfloat16 w : layer.to_host()) mean_square += std::pow(float{w}, 2.0) / weights;
    bool is_right = example::agrees("stddev of the weights", std::sqrt(mean_square), 0.017593,
                                    0.0103 / std::sqrt(weights));

    const dropout_key key{gen.split().seed, 1, wd::bernoulli16_distribution(0.9f)};
    const auto dropped = [&] {
        support::launch(drop_out<>, weights / 8 / 256, 256, key,
                        reinterpret_cast<packet*>(layer.data()));
        const auto values = layer.to_host();
        return static_cast<double>(std::count_if(values.begin(), values.end(),
                                                 [](wd::bfloat16 w) { return w.bits == 0; }));
    };
    const double forward = dropped();
    is_right &= example::agrees("share dropped", forward / weights, 0.1, 0.3 / std::sqrt(weights));
    is_right &= example::agrees("more in the backward pass", dropped() - forward, 0, 0);

    // At a temperature of 1/2, a logit of 3 weighs as much as e^6 logits of 0.
    constexpr std::size_t rows = 512;
    constexpr std::size_t vocabulary = 1000;
    constexpr std::uint32_t favourite = 777;
    std::vector<wd::bfloat16> logits(rows * vocabulary, wd::bfloat16(0.0f));
    for (std::size_t row = 0; row < rows; ++row)
        logits[row * vocabulary + favourite] = wd::bfloat16(3.0f);
    const support::device_vector on_gpu(logits);
    const support::device_vector<std::uint32_t> tokens(rows);
    wd::sample_logits(wd::gpu{}, gen.split(), on_gpu.data(), rows, vocabulary, 0.5, tokens.data());
    const auto picks = tokens.to_host();
    const double p = std::exp(6) / (std::exp(6) + vocabulary - 1);
    const auto hits = static_cast<double>(std::count(picks.begin(), picks.end(), favourite));
    return example::agrees("share of the likeliest token", hits / rows, p,
                           std::sqrt(p * (1 - p) / rows)) &&
           is_right;
}

}  // namespace

int main() { return example::run(check); }
