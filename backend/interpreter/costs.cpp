// Estimates what each PTX instruction costs once ptxas has compiled it for sm_90.
//
// The cycles for which one warp's instruction holds a unit follow from the throughput table of the
// CUDA programming guide: 8 on the special-function unit, and 2 on the integer, multiplier and
// double units. We assume twice that for a wide multiplication. The lengths of the divisions and
// roots are about those of their usual paths in ptxas's output.
#include <algorithm>
#include <regex>
#include <unordered_map>

#include "program.hpp"

namespace interpreter {

namespace {

constexpr cost mix(unsigned plain, unsigned special, unsigned integer, unsigned multiplier = 0,
                   unsigned doubles = 0) {
    return {.instructions = plain + special + integer + multiplier + doubles,
            .special = 8UL * special,
            .integer = 2UL * integer,
            .multiplier = 2UL * multiplier,
            .doubles = 2UL * doubles};
}
constexpr cost wide_products(unsigned count, unsigned additions = 0) {
    return {.instructions = count + additions,
            .special = 0,
            .integer = 2UL * additions,
            .multiplier = 4UL * count,
            .doubles = 0};
}

// The first pattern that matches an opcode gives its cost.
cost cost_of(std::string_view opcode) {
    static const std::pair<std::regex, cost> table[] = {
        // Moves between registers, and operands that come straight from constant memory.
        {std::regex(
             R"((mov|cvta|ld\.param|st\.param|ld\.const|neg(\.ftz)?\.f|abs(\.ftz)?\.f|not\.pred|cvt\.u64\.u32|cvt\.[us](32|16)\.[us]64|cvt\.u16\.u32).*)"),
         {}},
        {std::regex(R"((ld|st|bar|bra|call|ret|trap|exit).*)"), mix(1, 0, 0)},
        {std::regex(R"((sin|cos)\..*)"), mix(1, 1, 0)},
        {std::regex(R"((div\.approx|div\.full).*)"), mix(1, 1, 0)},
        {std::regex(R"(rsqrt\.approx\.f64)"), mix(1, 1, 2, 0, 5)},
        {std::regex(R"(.*\.approx.*\.ftz.*)"), mix(0, 1, 0)},
        {std::regex(R"(.*\.approx\..*)"), mix(2, 1, 1)},
        {std::regex(R"((div|rcp|sqrt)\..*f32)"), mix(7, 1, 1)},
        {std::regex(R"((div|rcp|sqrt)\..*f64)"), mix(3, 1, 2, 0, 8)},
        {std::regex(R"((div|rem)\..64)"), mix(10, 3, 30, 25)},
        {std::regex(R"((div|rem)\..*)"), mix(0, 3, 9, 5)},
        {std::regex(R"((popc|clz|bfind|brev)\..*|cvt\..*f64.*|cvt\.r.*64.*|cvt\.r.i\..*)"),
         mix(0, 1, 0)},
        {std::regex(R"((add|sub|mul|fma|setp|min|max)\..*f64)"), mix(0, 0, 0, 0, 1)},
        {std::regex(R"((add|sub|mul|fma)\..*f32)"), mix(1, 0, 0)},
        {std::regex(R"((mul|mad)\.hi\..64)"), wide_products(4, 3)},
        {std::regex(R"((mul|mad)\.lo\..64)"),
         {.instructions = 3, .special = 0, .integer = 0, .multiplier = 8, .doubles = 0}},
        {std::regex(R"((mul|madc?)\.(wide|hi)\..*)"), wide_products(1)},
        {std::regex(R"((mul|madc?)\..*)"), mix(0, 0, 0, 1)},
        {std::regex(R"((min|max)\..64)"), mix(0, 0, 4)},
        {std::regex(R"(.*64)"), mix(0, 0, 2)},
    };
    const std::string name(opcode);
    for (const auto& [pattern, price] : table) {
        if (std::regex_match(name, pattern)) return price;
    }
    return mix(0, 0, 1);
}

bool starts_with(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes,
                               [&](std::string_view prefix) { return text.starts_with(prefix); });
}

// Whether one machine instruction does both: LOP3, IADD3 or LEA.
bool merges_into(std::string_view first, std::string_view second) {
    const auto is_logic = [](std::string_view opcode) {
        return starts_with(opcode, {"and.", "or.", "xor.", "not."});
    };
    return (is_logic(first) && is_logic(second)) ||
           (starts_with(first, {"add.s", "sub.s", "shl."}) &&
            starts_with(second, {"add.s", "sub.s"}));
}

}  // namespace

void assign_costs(function& body) {
    std::unordered_map<std::string_view, cost> known;
    std::unordered_map<register_number, std::uint64_t> literals;
    for (const auto& [number, value] : body.constants) literals[number] = value;
    std::vector<int> uses(body.register_count);
    for (const instruction& op : body.code) {
        for (const register_number operand : op.operands) ++uses[operand];
    }

    // The instruction that set each register, if that is read only once and has absorbed no other.
    std::unordered_map<register_number, instruction*> mergeable;
    for (instruction& op : body.code) {
        const auto [entry, is_new] = known.try_emplace(op.opcode);
        if (is_new) entry->second = cost_of(op.opcode);
        op.price = entry->second;
        if (op.what == instruction::kind::load || op.what == instruction::kind::store)
            op.is_global =
                !op.is_shared && !op.opcode.contains(".param") && !op.opcode.contains(".const");
        if (op.what != instruction::kind::compute) continue;

        const auto literal = literals.find(op.operands.back());
        op.divides =
            starts_with(op.opcode, {"div.u", "div.s", "rem."}) && literal == literals.end();
        // These only pick one register of a pair.
        if (literal != literals.end() &&
            ((starts_with(op.opcode, {"shr.u64", "shl.b64"}) && literal->second == 32) ||
             (op.opcode == "and.b64" && literal->second == 0xffffffff))) {
            op.price = {};
            continue;
        }

        bool has_absorbed = false;
        for (std::size_t i = 1; i < op.operands.size() && !has_absorbed; ++i) {
            const auto source = mergeable.find(op.operands[i]);
            if (source == mergeable.end()) continue;
            instruction& first = *source->second;
            if (starts_with(first.opcode, {"mul.wide", "mul.lo"}) &&
                starts_with(op.opcode, {"add.s"})) {
                op.price = {};
                has_absorbed = true;
            } else if (merges_into(first.opcode, op.opcode)) {
                first.price = {};
                has_absorbed = true;
            }
        }
        if (!has_absorbed && uses[op.operands[0]] == 2) mergeable[op.operands[0]] = &op;
    }
}

}  // namespace interpreter
