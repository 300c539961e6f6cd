// Times our CPU generators beside a vendor's, through the same C functions.
// Usage: generators_cpu_timings curand|rocrand LIBRARY [LARGEST_COUNT [PART_OF_A_NAME]]
#include <cstdio>
#include <vector>

#include "timing.hpp"

int main(int argc, char** argv) try {
    if (argc < 3)
        throw std::runtime_error(
            "usage: generators_cpu_timings curand|rocrand LIBRARY [LARGEST_COUNT "
            "[PART_OF_A_NAME]]");
    const std::size_t largest = argc > 3 ? std::stoul(argv[3]) : 1000000;
    std::vector<double> memory(largest + 8, 1);
    void* out = memory.data();
    std::size_t room = memory.size() * sizeof(double);
    std::align(64, largest * sizeof(double), out, room);
    bench::compare_generators(
        {argv[1], argc > 4 ? argv[4] : "", host_api::load(argv[2]), false, out, largest, [] {}});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
