// Prints recorded.inc's lines for one vendor. Usage: record curand|rocrand LIBRARY
#include <cinttypes>
#include <cstdio>

#include "scripts.hpp"

int main(int argc, char** argv) try {
    using namespace host_api;
    if (argc != 3) throw std::runtime_error("usage: record curand|rocrand LIBRARY");
    const library vendors = load(argv[2]);
    for (const generator_type& type : types) {
        if (std::string(type.name).rfind(argv[1], 0) != 0) continue;
        for (unsigned seed = 0; seed < (has_vendors_values(type) ? 4 : 1); ++seed) {
            const digest made = digest_of(type, script(vendors, type, seed).run());
            std::printf("{%d, %u, {0x%016" PRIx64 ", {%.5g, %.8g, %.15g}}},\n", type.number, seed,
                        made.hash, made.normals[0], made.normals[1], made.normals[2]);
        }
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
