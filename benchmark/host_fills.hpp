// How a CPU fill is timed, whoever makes it.
#pragma once

#include <string>
#include <vector>

#include <benchmark/benchmark.h>

namespace bench {

constexpr const char* in_cache = "Fills in cache";
constexpr const char* out_of_cache = "Fills out of cache";
constexpr const char* by_size = "Fills by size";
constexpr const char* quasi_random = "Sobol fills";

// Not a whole number of vectors or batches.
constexpr std::size_t cached_elements = 8204;

constexpr std::uint32_t sobol_dimensions[] = {1, 3, 40, 1000};
constexpr std::size_t sobol_elements = 120'000;

inline std::string sobol_row(const std::string& name, std::uint32_t dimensions) {
    return name + ", " + std::to_string(dimensions) + " dimensions";
}

// Parameters that are spread over (0, most) in no order.
template <class T>
std::vector<T> tensor(T most) {
    std::vector<T> entries(cached_elements);
    for (std::uint32_t k = 0; k < entries.size(); ++k)
        entries[k] = static_cast<T>(most * (k * 0x9E3779B9U * 0x1p-32 + 0x1p-33));
    return entries;
}

struct fill_size {
    std::size_t elements;
    int threads = 1;

    std::string row(const std::string& name) const {
        return name + ", " + std::to_string(elements) + (threads == 1 ? "" : ", 2 threads");
    }
};

constexpr fill_size sizes[] = {{16}, {100}, {1000}, {1'000'004}, {1'000'004, 2}};
constexpr fill_size largest_sizes[] = {{1 << 28}, {1 << 28, 2}};

// Times write(seed, out, n).
template <class T, class Write>
void add_fill(const std::string& table, const std::string& row, const std::string& column,
              std::size_t n, const Write& write) {
    const auto time = [n, own = write](benchmark::State& timer) mutable {
        std::vector<unsigned char> memory(n * sizeof(T));
        auto* out = reinterpret_cast<T*>(memory.data());
        for (std::uint32_t seed = 0; timer.KeepRunningBatch(static_cast<std::int64_t>(n)); ++seed) {
            own(seed, out, n);
            benchmark::DoNotOptimize(out);
            benchmark::ClobberMemory();
        }
    };
    benchmark::RegisterBenchmark((table + "/" + row + "/" + column).c_str(), time)->UseRealTime();
}

// write(thread, out, n) for each thread's equal share.
template <class T, class Write>
void share_out(int threads, T* out, std::size_t n, Write write) {
    if (threads == 1) return write(0, out, n);
    const std::size_t share = n / static_cast<std::size_t>(threads);
#pragma omp parallel for num_threads(threads)
    for (int thread = 0; thread < threads; ++thread)
        write(thread, out + static_cast<std::size_t>(thread) * share, share);
}

void register_fills();
void register_mkl();

}  // namespace bench
