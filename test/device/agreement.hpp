// Compares what a kernel gives with what the same code gives on the host.
#pragma once

#include <cmath>

#include "../support/distribution_entry.hpp"
#include "../support/fills.hpp"

namespace support {

constexpr unsigned compared_threads = 2048;

// Every number in the values, in order.
template <class T>
std::vector<double> numbers_of(const std::vector<T>& values) {
    using number = typename component_of<T>::type;
    const auto* first = reinterpret_cast<const number*>(values.data());
    return on_host(values.size() * sizeof(T) / sizeof(number),
                   [&](unsigned k) { return static_cast<double>(wd::detail::widen(first[k])); });
}

// One number in 500 may be further off: a hardware log is coarse next to 1, and its last bits can
// decide whether a proposal is accepted.
inline testing::AssertionResult are_close(const std::vector<double>& device,
                                          const std::vector<double>& host, double tolerance) {
    std::size_t far = 0;
    for (std::size_t i = 0; i < host.size(); ++i) {
        if (!std::isfinite(device[i])) return testing::AssertionFailure() << "number " << i;
        far += std::abs(device[i] - host[i]) > tolerance * (1 + std::abs(host[i])) ? 1U : 0U;
    }
    return testing::AssertionResult(far <= host.size() / 500) << far << " numbers are far off";
}

// With no tolerance, the bits must be the same.
template <class Value>
testing::AssertionResult are_within(const std::vector<Value>& device,
                                    const std::vector<Value>& host, double tolerance) {
    return tolerance == 0 ? are_same(device, host)
                          : are_close(numbers_of(device), numbers_of(host), tolerance);
}

template <class Function>
testing::AssertionResult agrees(const Function& host, const Function& device, double tolerance = 0,
                                unsigned threads = compared_threads) {
    return are_within(on_device(threads, device), on_host(threads, host), tolerance);
}

template <class Function>
testing::AssertionResult agrees(const Function& function, double tolerance = 0,
                                unsigned threads = compared_threads) {
    return agrees(function, function, tolerance, threads);
}

}  // namespace support
