// PTX's correctly rounded instructions on reals, as the PTX ISA manual defines them.
#include <algorithm>
#include <cfenv>
#include <limits>

#include "operation_table.hpp"

namespace interpreter {

namespace {

// A NaN loses, and -0 is below +0.
template <class Real>
Real minimum(Real a, Real b) {
    return std::isnan(b) || a < b || (a == b && std::signbit(a)) ? a : b;
}

template <class Real>
Real fma_rounded(int direction, Real a, Real b, Real c) {
    std::fesetround(direction);
    const volatile Real factor = a;
    const volatile Real result = std::fma(factor, b, c);
    std::fesetround(FE_TONEAREST);
    return result;
}

template <class Real>
void define_arithmetic(operation_table& table) {
    const std::string type = suffix<Real>();
    table.define("add.rn" + type, [](Real a, Real b) { return a + b; });
    table.define("sub.rn" + type, [](Real a, Real b) { return a - b; });
    table.define("mul.rn" + type, [](Real a, Real b) { return a * b; });
    const std::string rounded_type = ".rn" + type;
    for (const std::string name : {"add", "sub", "mul"})
        table.alias(name + type, name + rounded_type);
    table.define("fma.rn" + type, [](Real a, Real b, Real c) { return std::fma(a, b, c); });
    table.define("fma.rm" + type,
                 [](Real a, Real b, Real c) { return fma_rounded(FE_DOWNWARD, a, b, c); });
    table.define("div.rn" + type, [](Real a, Real b) { return a / b; });
    table.define("rcp.rn" + type, [](Real a) { return 1 / a; });
    table.define("sqrt.rn" + type, [](Real a) { return std::sqrt(a); });
    table.define("neg" + type, [](Real a) { return -a; });
    table.define("abs" + type, [](Real a) { return std::abs(a); });
    table.define("copysign" + type, [](Real sign, Real size) { return std::copysign(size, sign); });
    table.define("min" + type, [](Real a, Real b) { return minimum(a, b); });
    table.define("max" + type, [](Real a, Real b) { return -minimum(-a, -b); });
    table.define("cvt.sat" + type + type, [](Real a) { return a > 0 ? std::min(a, Real{1}) : 0; });
}

// A comparison that ends in u also holds if either side is NaN.
template <class Real>
void define_comparisons(operation_table& table) {
    const auto define = [&](const char* name, const char* opposite, auto holds) {
        table.define(name + suffix<Real>(), holds);
        table.define(opposite + suffix<Real>(), [=](Real a, Real b) { return !holds(a, b); });
    };
    define("setp.eq", "setp.neu", [](Real a, Real b) { return a == b; });
    define("setp.ne", "setp.equ", [](Real a, Real b) { return std::islessgreater(a, b); });
    define("setp.lt", "setp.geu", [](Real a, Real b) { return a < b; });
    define("setp.le", "setp.gtu", [](Real a, Real b) { return a <= b; });
    define("setp.gt", "setp.leu", [](Real a, Real b) { return a > b; });
    define("setp.ge", "setp.ltu", [](Real a, Real b) { return a >= b; });
    define("setp.nan", "setp.num", [](Real a, Real b) { return std::isunordered(a, b); });
}

// NaN gives 0, or only the top bit if either type has 64.
template <class Int, class Real>
Int saturated(Real whole) {
    using limits = std::numeric_limits<Int>;
    if (std::isnan(whole))
        return static_cast<Int>(sizeof(Int) == 8 || sizeof(Real) == 8 ? u64{1} << (width<Int> - 1)
                                                                      : 0);
    if (whole <= static_cast<Real>(limits::min())) return limits::min();
    return whole >= static_cast<Real>(limits::max()) ? limits::max() : static_cast<Int>(whole);
}

template <class Real, class... Ints>
void define_conversions(operation_table& table) {
    const std::string type = suffix<Real>();
    const auto define_rounding = [&](const std::string& name, Real (*round)(Real)) {
        table.define(name + type + type, [=](Real a) { return round(a); });
        (table.define(name + suffix<Ints>() + type,
                      [=](Real a) { return saturated<Ints>(round(a)); }),
         ...);
    };
    define_rounding("cvt.rzi", [](Real a) { return std::trunc(a); });
    define_rounding("cvt.rni", [](Real a) { return std::nearbyint(a); });
    define_rounding("cvt.rmi", [](Real a) { return std::floor(a); });
    define_rounding("cvt.rpi", [](Real a) { return std::ceil(a); });
    (table.define("cvt.rn" + type + suffix<Ints>(), [](Ints a) { return static_cast<Real>(a); }),
     ...);
    table.define("cvt.rn.f16" + type,
                 [](Real a) { return std::bit_cast<u16>(static_cast<_Float16>(a)); });
    table.define("cvt" + type + ".f16",
                 [](u16 a) { return static_cast<Real>(std::bit_cast<_Float16>(a)); });
}

// The bits of the nearest value of a narrow format, ties to even, for any x but a NaN. A magnitude
// is clamped to max_bits.
u32 round_to_format(float x, int exponent_bits, int fraction_bits, u32 max_bits) {
    const double magnitude = std::min(std::abs(double{x}), 0x1p128);
    const int min_exponent = 2 - (1 << (exponent_bits - 1));
    const int exponent = std::max(std::ilogb(magnitude), min_exponent);
    const auto significand =
        static_cast<u32>(std::nearbyint(std::ldexp(magnitude, fraction_bits - exponent)));
    const u32 bits = (static_cast<u32>(exponent - min_exponent) << fraction_bits) + significand;
    return std::min(bits, max_bits) | u32{std::signbit(x)} << (exponent_bits + fraction_bits);
}

// The first operand goes to the upper half of the pair.
void define_pair_conversion(operation_table& table, const std::string& name, int exponent_bits,
                            int fraction_bits, u32 max_bits) {
    const auto convert = [=](float x) {
        if (x == 0) return u32{std::signbit(x)} << (exponent_bits + fraction_bits);
        return std::isnan(x) ? (1U << (exponent_bits + fraction_bits)) - 1
                             : round_to_format(x, exponent_bits, fraction_bits, max_bits);
    };
    table.define(name, [=](float upper, float lower) {
        return convert(upper) << (1 + exponent_bits + fraction_bits) | convert(lower);
    });
}

}  // namespace

void define_real_operations(operation_table& table) {
    define_arithmetic<float>(table);
    define_arithmetic<double>(table);
    define_comparisons<float>(table);
    define_comparisons<double>(table);
    define_conversions<float, u16, s16, u32, s32, u64, s64>(table);
    define_conversions<double, u16, s16, u32, s32, u64, s64>(table);
    table.define("cvt.rn.f16.u32",
                 [](u32 a) { return std::bit_cast<u16>(static_cast<_Float16>(a)); });
    define_pair_conversion(table, "cvt.rn.bf16x2.f32", 8, 7, 0x7f80);
    define_pair_conversion(table, "cvt.rn.satfinite.bf16x2.f32", 8, 7, 0x7f7f);
    define_pair_conversion(table, "cvt.rn.satfinite.f16x2.f32", 5, 10, 0x7bff);
    define_pair_conversion(table, "cvt.rn.satfinite.e4m3x2.f32", 4, 3, 0x7e);
    define_pair_conversion(table, "cvt.rn.satfinite.e5m2x2.f32", 5, 2, 0x7b);
    table.define("cvt.f64.f32", [](float a) { return double{a}; });
    table.define("cvt.rn.f32.f64", [](double a) { return static_cast<float>(a); });
}

}  // namespace interpreter
