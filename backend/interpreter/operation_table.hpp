// Builds the table of operations from functions of one lane's values.
#pragma once

#include <cmath>
#include <cstring>
#include <map>
#include <type_traits>
#include <utility>

#include "program.hpp"

namespace interpreter {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s8 = std::int8_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;

template <class T>
constexpr u32 width = 8 * sizeof(T);

// ".s32" for s32, and so on.
template <class T>
std::string suffix() {
    const char* kind = std::is_floating_point_v<T> ? ".f" : std::is_signed_v<T> ? ".s" : ".u";
    return kind + std::to_string(width<T>);
}

template <class T>
T from_bits(u64 bits) {
    if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(bits);
    } else {
        return std::bit_cast<T>(static_cast<std::conditional_t<sizeof(T) == 4, u32, u64>>(bits));
    }
}

template <class T>
u64 to_bits(T value) {
    if constexpr (!std::is_floating_point_v<T>) {
        return static_cast<u64>(value);  // NOLINT(bugprone-signed-char-misuse): the sign extends
    } else {
        return std::bit_cast<std::conditional_t<sizeof(T) == 4, u32, u64>>(value);
    }
}

// What the .ftz modifier does to each float that an instruction reads or writes.
template <class T>
T flushed(T x) {
    if constexpr (std::is_same_v<T, float>) {
        return std::abs(x) < 0x1p-126f ? std::copysign(0.0f, x) : x;
    } else {
        return x;
    }
}

class operation_table {
public:
    // The name leaves out .ftz, which any operation on floats may have.
    template <class Function>
    void define(const std::string& name, Function compute) {
        define(name, compute, decltype(std::function(compute))());
    }

    void define_whole(const std::string& name, operation whole) { plain_[name] = std::move(whole); }

    void alias(const std::string& name, const std::string& original) {
        plain_[name] = plain_.at(original);
        if (flushing_.contains(original)) flushing_[name] = flushing_.at(original);
    }

    const operation* find(std::string name) const {
        const std::size_t modifier = name.find(".ftz");
        const bool flushes = !plain_.contains(name) && modifier != name.npos;
        const auto& operations = flushes ? flushing_ : plain_;
        const auto found = operations.find(flushes ? name.erase(modifier, 4) : name);
        return found == operations.end() ? nullptr : &found->second;
    }

private:
    template <class Function, class Result, class... Sources>
    void define(const std::string& name, Function compute,
                const std::function<Result(Sources...)>& /*signature*/) {
        constexpr auto indices = std::index_sequence_for<Sources...>();
        plain_[name] = across_lanes<Sources...>(compute, indices);
        if constexpr ((std::is_same_v<Result, float> || ... || std::is_same_v<Sources, float>)) {
            flushing_[name] = across_lanes<Sources...>(
                [=](Sources... sources) { return flushed(compute(flushed(sources)...)); }, indices);
        }
    }

    // Idle lanes compute too, which lets the loops use SIMD. So no operation may trap on any input.
    template <class... Sources, class Function, std::size_t... Index>
    static operation across_lanes(Function compute, std::index_sequence<Index...> /*indices*/) {
        return {1 + sizeof...(Sources),
                [=](warp_register* registers, const register_number* operands, lane_mask lanes) {
                    const std::array sources{registers[operands[Index + 1]].data()...};
                    warp_register results;
                    for (unsigned lane = 0; lane < warp_size; ++lane)
                        results[lane] =
                            to_bits(compute(from_bits<Sources>(sources[Index][lane])...));
                    write(registers[operands[0]], results, lanes);
                }};
    }

    static void write(warp_register& destination, const warp_register& results, lane_mask lanes) {
        if (lanes == all_lanes) {
            destination = results;
        } else {
            for_each_lane(lanes, [&](unsigned lane) { destination[lane] = results[lane]; });
        }
    }

    std::map<std::string, operation> plain_;
    std::map<std::string, operation> flushing_;
};

void define_integer_operations(operation_table& table);
void define_real_operations(operation_table& table);
void define_approximations(operation_table& table);

}  // namespace interpreter
