// The values that a seed gives must never change. data/golden.inc records their hashes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace support {

// Empty if the values match the recorded ones. Never edit a released line of the file. For a new
// case, the result gives the line to add.
inline std::string golden_problem(const std::string& name,
                                  const std::vector<std::uint64_t>& values) {
    static constexpr struct {
        const char* name;
        std::uint64_t hash;
    } lines[] = {
#include "../data/golden.inc"
    };
    std::uint64_t hash = 0;
    for (const std::uint64_t value : values) {
        hash = (hash ^ value) * 0x9E3779B97F4A7C15 + 1;
        hash ^= hash >> 32;
    }
    const char* problem = "not pinned";
    for (const auto& line : lines) {
        if (line.name == name && line.hash == hash) return "";
        if (line.name == name) problem = "changed";
    }
    return problem + (": {\"" + name + "\", " + std::to_string(hash) + "U},");
}

}  // namespace support
