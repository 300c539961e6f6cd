#include <cstdio>

#include "two_files.hpp"

__global__ void use_both(std::uint64_t n, std::uint64_t* out) {
    out[0] = use_tables(n);
    out[1] = use_tables_in_second_file(n);
}

int main() try {
    if (!support::has_device()) return 77;
    const support::device_vector<std::uint64_t> out(2);
    support::launch(use_both, 1, 1, 123456789U, out.data());
    return out.to_host() == std::vector(2, use_tables(123456789)) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
