// PTX's instructions on integers, bits and predicates, as the PTX ISA manual defines them.
#include <algorithm>

#include "operation_table.hpp"

namespace interpreter {

namespace {

constexpr u64 low_bits(u32 count) { return count > 63 ? ~u64{0} : (u64{1} << count) - 1; }

// These leave junk above a narrow result, which no reader of that width sees.
void define_for_any_width(operation_table& table) {
    const auto define = [&](const std::string& name, auto compute) {
        table.define(name + ".b64", compute);
        for (const char* type : {".b16", ".b32", ".u16", ".u32", ".u64", ".s16", ".s32", ".s64"})
            table.alias(name + type, name + ".b64");
    };
    define("mov", [](u64 a) { return a; });
    define("selp", [](u64 a, u64 b, bool c) { return c ? a : b; });
    define("add", [](u64 a, u64 b) { return a + b; });
    define("sub", [](u64 a, u64 b) { return a - b; });
    define("neg", [](u64 a) { return 0 - a; });
    define("mul.lo", [](u64 a, u64 b) { return a * b; });
    define("mad.lo", [](u64 a, u64 b, u64 c) { return a * b + c; });
    define("and", [](u64 a, u64 b) { return a & b; });
    define("or", [](u64 a, u64 b) { return a | b; });
    define("xor", [](u64 a, u64 b) { return a ^ b; });
    define("not", [](u64 a) { return ~a; });
    define("shl", [](u64 a, u32 count) { return count > 63 ? 0 : a << count; });
    define("bfi", [](u64 field, u64 base, u8 start, u8 length) {
        const u64 mask = start > 63 ? 0 : low_bits(length) << start;
        return (base & ~mask) | (field << start % 64 & mask);
    });
    for (const std::string type : {".f32", ".f64"}) {
        table.alias("mov" + type, "mov.b64");
        table.alias("selp" + type, "selp.b64");
    }
    for (const std::string space : {".global", ".local", ".const", ".param"}) {
        table.alias("cvta" + space + ".u64", "mov.b64");
        table.alias("cvta.to" + space + ".u64", "mov.b64");
    }
}

void define_predicates(operation_table& table) {
    table.define("mov.pred", [](bool a) { return a; });
    table.define("not.pred", [](bool a) { return !a; });
    table.define("and.pred", [](bool a, bool b) { return a && b; });
    table.define("or.pred", [](bool a, bool b) { return a || b; });
    table.define("xor.pred", [](bool a, bool b) { return a != b; });
}

template <class Int, class Wide>
void define_for_type(operation_table& table) {
    const std::string type = suffix<Int>();
    table.define("setp.eq" + type, [](Int a, Int b) { return a == b; });
    table.define("setp.ne" + type, [](Int a, Int b) { return a != b; });
    table.define("setp.lt" + type, [](Int a, Int b) { return a < b; });
    table.define("setp.le" + type, [](Int a, Int b) { return a <= b; });
    table.define("setp.gt" + type, [](Int a, Int b) { return a > b; });
    table.define("setp.ge" + type, [](Int a, Int b) { return a >= b; });
    table.define("min" + type, [](Int a, Int b) { return std::min(a, b); });
    table.define("max" + type, [](Int a, Int b) { return std::max(a, b); });
    table.define("mul.hi" + type, [](Int a, Int b) { return Wide{a} * b >> width<Int>; });
    table.define("shr" + type,
                 [](Int a, u32 count) { return Wide{a} >> std::min(count, width<Int>); });
    // The manual leaves a quotient by zero to the machine.
    table.define("div" + type, [](Int a, Int b) { return b == 0 ? ~Wide{0} : Wide{a} / b; });
    table.define("rem" + type, [](Int a, Int b) { return b == 0 ? Wide{a} : Wide{a} % b; });
    table.define("bfe" + type, [](Int a, u8 start, u8 length) {
        const auto field = static_cast<u64>(Wide{a} >> std::min(u32{start}, width<Int>));
        const bool negative =
            std::is_signed_v<Int> && length > 0 && (field >> std::min(length - 1, 63) & 1) != 0;
        return negative ? field | ~low_bits(length) : field & low_bits(length);
    });
    if constexpr (sizeof(Int) < 8) {
        table.define("mul.wide" + type, [](Int a, Int b) { return Wide{a} * b; });
        table.define("mad.wide" + type,
                     [](Int a, Int b, u64 c) { return to_bits(Wide{a} * b) + c; });
    }
    if constexpr (std::is_signed_v<Int>) {
        table.define("abs" + type, [](Int a) { return a < 0 ? -Wide{a} : Wide{a}; });
    } else {
        const std::string bits = ".b" + type.substr(2);
        for (const std::string name : {"setp.eq", "setp.ne", "shr"})
            table.alias(name + bits, name + type);
        const auto top_bit = [](Int a) { return 63 - std::countl_zero(static_cast<u64>(a)); };
        table.define("bfind" + type, top_bit);
        table.define("bfind.shiftamt" + type,
                     [=](Int a) { return a == 0 ? -1 : int{width<Int>} - 1 - top_bit(a); });
        table.define("clz" + bits, [=](Int a) { return int{width<Int>} - 1 - top_bit(a); });
        table.define("popc" + bits, [](Int a) { return std::popcount(static_cast<u64>(a)); });
        table.define("brev" + bits, [](Int a) {
            u64 reversed = 0;
            for (u32 i = 0; i < width<Int>; ++i) reversed = reversed << 1 | (u64{a} >> i & 1);
            return reversed;
        });
    }
}

// The result extends by its own type's sign, as it does into a wider register.
template <class To, class... Froms>
void define_conversions_to(operation_table& table) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): these are numbers
    (table.define("cvt" + suffix<To>() + suffix<Froms>(),
                  [](Froms a) { return static_cast<To>(a); }),
     ...);
}
template <class... Ints>
void define_conversions(operation_table& table) {
    (define_conversions_to<Ints, Ints...>(table), ...);
}

// Splits a register into Count parts, lowest first, or joins them.
template <u32 Width, u32 Count>
void define_packing(operation_table& table) {
    constexpr u32 part = Width / Count;
    const std::string name = "mov.b" + std::to_string(Width);
    const std::string list = "{" + std::to_string(Count) + "}";
    const auto split = [](warp_register* registers, const register_number* operands,
                          lane_mask lanes) {
        for_each_lane(lanes, [&](unsigned lane) {
            const u64 whole = registers[operands[Count]][lane];
            for (u32 i = 0; i < Count; ++i) registers[operands[i]][lane] = whole >> i * part;
        });
    };
    const auto join = [](warp_register* registers, const register_number* operands,
                         lane_mask lanes) {
        for_each_lane(lanes, [&](unsigned lane) {
            u64 whole = 0;
            for (u32 i = 0; i < Count; ++i)
                whole |= (registers[operands[i + 1]][lane] & low_bits(part)) << i * part;
            registers[operands[0]][lane] = whole;
        });
    };
    table.define_whole(name + " " + list + ",", {Count + 1, split});
    table.define_whole(name + " ," + list, {Count + 1, join});
}

// sum(a, b, c, carry) is wider than a word. NAME.cc sets the carry flag from it, NAMEc reads the
// flag, and NAMEc.cc does both.
template <class Word, class Sum>
void define_with_carry(operation_table& table, const std::string& name, const std::string& half,
                       std::size_t sources, Sum sum) {
    const auto define = [&](const std::string& opcode, bool reads, bool sets) {
        const auto run = [=](warp_register* registers, const register_number* operands,
                             lane_mask lanes) {
            for_each_lane(lanes, [&](unsigned lane) {
                const auto source = [&](std::size_t i) {
                    return __uint128_t{static_cast<Word>(registers[operands[i]][lane])};
                };
                u64& carry = registers[operands[sources + 1]][lane];
                const __uint128_t result =
                    sum(source(1), source(2), source(sources), reads ? carry : 0);
                registers[operands[0]][lane] = static_cast<u64>(result);
                if (sets) carry = static_cast<u64>(result >> width<Word>) & 1;
            });
        };
        table.define_whole(opcode + suffix<Word>(), {sources + 2, run});
        if (half != ".hi")
            table.alias(opcode + suffix<std::make_signed_t<Word>>(), opcode + suffix<Word>());
    };
    define(name + half + ".cc", false, true);
    define(name + "c" + half, true, false);
    define(name + "c" + half + ".cc", true, true);
}

template <class Word>
void define_carries(operation_table& table) {
    using wide = __uint128_t;
    define_with_carry<Word>(table, "add", "", 2,
                            [](wide a, wide b, wide, wide carry) { return a + b + carry; });
    define_with_carry<Word>(table, "sub", "", 2,
                            [](wide a, wide b, wide, wide borrow) { return a - b - borrow; });
    define_with_carry<Word>(table, "mad", ".lo", 3, [](wide a, wide b, wide c, wide carry) {
        return static_cast<Word>(a * b) + c + carry;
    });
    define_with_carry<Word>(table, "mad", ".hi", 3, [](wide a, wide b, wide c, wide carry) {
        return (a * b >> width<Word>)+c + carry;
    });
}

void define_word_pairs(operation_table& table) {
    const auto pair = [](u32 low, u32 high) { return u64{high} << 32 | low; };
    table.define("shf.l.wrap.b32", [=](u32 a, u32 b, u32 n) { return pair(a, b) << n % 32 >> 32; });
    table.define("shf.r.wrap.b32", [=](u32 a, u32 b, u32 n) { return pair(a, b) >> n % 32; });
    // Each four bits of the selector pick a byte, or with their top bit that byte's sign.
    table.define("prmt.b32", [=](u32 a, u32 b, u32 selector) {
        u64 bytes = 0;
        for (u32 i = 0; i < 4; ++i) {
            const u32 pick = selector >> 4 * i;
            const u64 byte = pair(a, b) >> 8 * (pick & 7) & 0xff;
            bytes |= ((pick & 8) == 0 ? byte : (byte >> 7) * 0xff) << 8 * i;
        }
        return bytes;
    });
}

}  // namespace

void define_integer_operations(operation_table& table) {
    define_for_any_width(table);
    define_predicates(table);
    define_for_type<u16, u32>(table);
    define_for_type<s16, s32>(table);
    define_for_type<u32, u64>(table);
    define_for_type<s32, s64>(table);
    define_for_type<u64, __uint128_t>(table);
    define_for_type<s64, __int128_t>(table);
    define_conversions<u8, s8, u16, s16, u32, s32, u64, s64>(table);
    define_packing<32, 2>(table);
    define_packing<64, 2>(table);
    define_packing<64, 4>(table);
    define_word_pairs(table);
    define_carries<u32>(table);
    define_carries<u64>(table);
}

}  // namespace interpreter
