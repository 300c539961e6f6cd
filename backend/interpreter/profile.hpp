// Counts what kernels execute. It is a proxy for time: PTX is not machine code, and costs.cpp only
// estimates what ptxas makes of it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace interpreter {

// What a warp spends: machine instructions, and the cycles for which they hold each unit of an
// sm_90.
struct cost {
    std::uint64_t instructions = 0;
    std::uint64_t special = 0;
    std::uint64_t integer = 0;
    std::uint64_t multiplier = 0;
    std::uint64_t doubles = 0;

    // The units work side by side, and at most one instruction issues in a cycle.
    std::uint64_t least_cycles() const {
        return std::max({instructions, special, integer, multiplier, doubles});
    }

    cost& operator+=(const cost& more) {
        instructions += more.instructions;
        special += more.special;
        integer += more.integer;
        multiplier += more.multiplier;
        doubles += more.doubles;
        return *this;
    }
};

// Sums over all warps. A warp pays for an instruction if any of its lanes reaches it, so it pays
// for both sides of a divergent branch. The bytes are those of global memory.
struct profile {
    static constexpr std::uint64_t sector_bytes = 32;

    cost spent;
    std::uint64_t warps = 0;
    std::uint64_t bytes_loaded = 0;
    std::uint64_t bytes_stored = 0;
    std::uint64_t sectors_stored = 0;  // the distinct sectors that each store instruction touches
    std::uint64_t lane_stores = 0;
    std::uint64_t divisions = 0;  // of integers by a variable

    double sector_use() const {
        return static_cast<double>(bytes_stored) /
               static_cast<double>(sector_bytes * sectors_stored);
    }

    profile& operator+=(const profile& more) {
        spent += more.spent;
        warps += more.warps;
        bytes_loaded += more.bytes_loaded;
        bytes_stored += more.bytes_stored;
        sectors_stored += more.sectors_stored;
        lane_stores += more.lane_stores;
        divisions += more.divisions;
        return *this;
    }
};

// The profile of all the kernels that `work` launches from this thread.
profile profile_of(const std::function<void()>& work);

}  // namespace interpreter
