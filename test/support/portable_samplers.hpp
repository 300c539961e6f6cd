// How the values that must be the same with every compiler, flag and device are recorded.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace support {

constexpr unsigned pinned_values = 3000;

template <class T>
std::uint64_t digest(const T& value) {
    std::uint32_t words[(sizeof(T) + 3) / 4] = {};
    std::memcpy(words, &value, sizeof(T));
    std::uint64_t all = 0;
    for (const std::uint32_t word : words) all = all * 0x100000001b3 + word;
    return all;
}

template <class T>
std::vector<std::uint64_t> to_digests(const std::vector<T>& values) {
    std::vector<std::uint64_t> digests(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) digests[i] = digest(values[i]);
    return digests;
}

// The name in data/golden.inc of an entry of distribution_list.hpp: the entry's name with a space
// for its last underscore, unless the values were released under another name.
inline std::string get_golden_name(std::string entry_name) {
    static constexpr const char* released_names[][2] = {
        {"bits8", "bytes"},
        {"categorical_double", "categorical"},
        {"logits_double", "logits"},
        {"negative_binomial", "negative_binomial"},
        {"dyadic_bernoulli_half", "bernoulli in 2 bytes"},
        {"dyadic_bernoulli_float", "bernoulli in 4 bytes"},
        {"dyadic_bernoulli_double", "bernoulli in 8 bytes"},
        {"mask_half", "mask in 2 bytes"},
        {"mask_float", "mask in 4 bytes"},
        {"mask_double", "mask in 8 bytes"},
        {"open_uniform_half", "uniform in 2 bytes"},
        {"open_uniform_float", "uniform in 4 bytes"},
        {"open_uniform_double", "uniform in 8 bytes"},
        {"scaled_normal_half", "normal in 2 bytes"},
        {"scaled_normal_float", "normal in 4 bytes"},
        {"scaled_normal_double", "normal in 8 bytes"},
        {"scaled_lognormal_half", "lognormal in 2 bytes"},
        {"scaled_lognormal_float", "lognormal in 4 bytes"},
        {"scaled_lognormal_double", "lognormal in 8 bytes"},
        {"scaled_exponential_half", "exponential in 2 bytes"},
        {"scaled_exponential_float", "exponential in 4 bytes"},
        {"scaled_exponential_double", "exponential in 8 bytes"},
    };
    for (const auto& names : released_names) {
        if (entry_name == names[0]) return names[1];
    }
    const std::size_t index = entry_name.rfind('_');
    if (index != std::string::npos) entry_name[index] = ' ';
    return entry_name;
}

}  // namespace support
