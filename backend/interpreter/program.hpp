// A PTX function, decoded for a warp whose lanes run in step.
//
// Every operand is a register. A literal, a special register such as %tid.x, and the address of a
// variable or a parameter each get one, which is set when the function starts.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "device_memory.hpp"
#include "profile.hpp"

namespace interpreter {

// Whatever stops a kernel: a bad access, a trap, or PTX that the interpreter does not know.
struct fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

constexpr unsigned warp_size = 32;
using lane_mask = std::uint32_t;
constexpr lane_mask all_lanes = ~lane_mask{0};

template <class Visit>
void for_each_lane(lane_mask lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

// A narrower value lies in the low bits, and a predicate is 0 or 1.
struct alignas(64) warp_register : std::array<std::uint64_t, warp_size> {};
using register_number = std::uint32_t;

// An instruction that only reads and writes registers. Destinations come first among its operands.
struct operation {
    std::size_t operand_count;
    std::function<void(warp_register* registers, const register_number* operands, lane_mask lanes)>
        run;
};

// Null if the opcode, with all its modifiers and types, is unknown.
const operation* find_operation(std::string_view opcode);

struct function;

struct instruction {
    enum class kind {
        compute,
        load,
        store,
        branch,
        call,
        barrier,
        vprintf,
        append_printf_argument,
        leave,
        trap
    };

    kind what = kind::compute;
    std::string_view text;
    std::string_view opcode;
    cost price;
    std::vector<register_number> operands;  // a load's or a store's address is the last

    bool is_guarded = false;
    bool guard_value = true;
    register_number guard = 0;

    const operation* computes = nullptr;
    const function* callee = nullptr;
    std::size_t branch_target = 0;
    std::uint64_t address_offset = 0;
    std::size_t element_bytes = 0;
    bool extends_sign = false;
    bool is_global = false;
    bool is_shared = false;  // its address is an offset in the block's shared memory
    bool divides = false;
};

constexpr std::string_view special_registers[] = {
    "%tid.x",  "%tid.y",  "%tid.z",    "%ctaid.x",  "%ctaid.y",  "%ctaid.z",    "%ntid.x",
    "%ntid.y", "%ntid.z", "%nctaid.x", "%nctaid.y", "%nctaid.z", "%implicitarg"};

struct function {
    struct binding {
        register_number number;
        std::uint64_t value;
    };

    std::string_view name;
    std::vector<instruction> code;
    register_number register_count = 0;
    std::size_t frame_bytes = 0;
    std::vector<address_range> shared;  // the variables that it names
    std::vector<binding> constants;
    std::vector<binding> specials;    // the value is an index of special_registers
    std::vector<binding> locals;      // an offset in the thread's frame
    std::vector<binding> parameters;  // a size in bytes; a result comes first
};

// Sets the price of each instruction.
void assign_costs(function& body);

}  // namespace interpreter
