// The approximate instructions. Each gives the exact value, off by nearly all that its vendor's
// manual allows, in a direction that varies with the argument. The bounds are listed in
// include/wavedice/detail/platform/instructions.hpp.
#include <numbers>

#include "operation_table.hpp"

namespace interpreter {

namespace {

// 1 or -1, by a hash of the exact result.
double direction(double exact) {
    u64 bits = to_bits(exact);
    bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15;
    return (bits ^ bits >> 32) * 0xD6E8FEB86659FD93 >> 63 == 0 ? 1 : -1;
}

// The farthest float within `error` of `exact`, or the nearest if none is.
float off_by(double exact, double error) {
    if (!std::isfinite(static_cast<float>(exact))) return static_cast<float>(exact);
    const auto result = static_cast<float>(exact + direction(exact) * error);
    return std::abs(result - exact) > error ? std::nextafter(result, static_cast<float>(exact))
                                            : result;
}

float off_by_ulps(double exact, double ulps) {
    if (!std::isnormal(exact)) return static_cast<float>(exact);
    return off_by(exact, std::ldexp(ulps, std::ilogb(exact) - 23));
}

// Both manuals promise that 2^0 is 1.
float power_of_two(double x, double ulps) { return x == 0 ? 1 : off_by_ulps(std::exp2(x), ulps); }

// 2^-20.5 within one turn of 0, and in proportion beyond. At 0 the result is exact.
float sine_or_cosine(double exact, double radians) {
    return off_by(exact,
                  radians == 0
                      ? 0
                      : 0x1.6a09e6p-21 * std::fmax(std::abs(radians) / (2 * std::numbers::pi), 1));
}
float sine(double radians) { return sine_or_cosine(std::sin(radians), radians); }
float cosine(double radians) { return sine_or_cosine(std::cos(radians), radians); }

// A double's estimate is good to about 20 bits.
double estimate(double exact) { return exact * (1 + 0x1p-19 * direction(exact)); }

void define_nvidia(operation_table& table) {
    table.define("lg2.approx.f32", [](float x) {
        const double exact = std::log2(double{x});
        return off_by(exact, 0x1p-22 * std::fmax(std::abs(exact), 1));
    });
    table.define("ex2.approx.f32", [](float x) { return power_of_two(x, 2); });
    table.define("sqrt.approx.f32", [](float x) { return off_by_ulps(std::sqrt(double{x}), 2); });
    table.define("rsqrt.approx.f32",
                 [](float x) { return off_by_ulps(1 / std::sqrt(double{x}), 2); });
    table.define("rcp.approx.f32", [](float x) { return off_by_ulps(1 / double{x}, 1); });
    table.define("sin.approx.f32", [](float x) { return sine(x); });
    table.define("cos.approx.f32", [](float x) { return cosine(x); });
    table.define("div.full.f32", [](float a, float b) { return off_by_ulps(double{a} / b, 2); });
    // The reciprocal of a divisor above 2^126 is flushed to zero.
    table.define("div.approx.f32", [](float a, float b) {
        return std::abs(b) > 0x1p126f ? a * std::copysign(0.0f, b) : off_by_ulps(double{a} / b, 2);
    });

    const auto normal = [](double x) {
        return std::abs(x) < 0x1p-1022 ? std::copysign(0.0, x) : x;
    };
    table.define("rcp.approx.ftz.f64", [=](double x) { return normal(estimate(1 / normal(x))); });
    table.define("rsqrt.approx.f64",
                 [](double x) { return 1 / std::sqrt(x); });  // a refined estimate
    table.define("rsqrt.approx.ftz.f64",
                 [=](double x) { return estimate(1 / std::sqrt(normal(x))); });
}

// Named after LLVM's intrinsics: see compile_for_amd.py.
void define_amd(operation_table& table) {
    // These instructions flush subnormals whatever the mode.
    const auto define = [&](const std::string& name, auto compute) {
        table.define("llvm.amdgcn." + name + ".f32",
                     [=](float x) { return flushed(compute(flushed(x))); });
    };
    define("log", [](double x) { return off_by_ulps(std::log2(x), 1); });
    define("exp2", [](double x) { return power_of_two(x, 1); });
    define("sqrt", [](double x) { return off_by_ulps(std::sqrt(x), 1); });
    define("rsq", [](double x) { return off_by_ulps(1 / std::sqrt(x), 1); });
    define("rcp", [](double x) { return off_by_ulps(1 / x, 1); });
    define("sin", [](double turns) { return sine(2 * std::numbers::pi * turns); });
    define("cos", [](double turns) { return cosine(2 * std::numbers::pi * turns); });
    table.define("llvm.amdgcn.rcp.f64", [](double x) { return estimate(1 / x); });
    table.define("llvm.amdgcn.rsq.f64", [](double x) { return estimate(1 / std::sqrt(x)); });
}

// What the C library's functions and rocRAND add to our own code's intrinsics.
void define_amd_library(operation_table& table) {
    // The code generator expands these into several instructions, within HIP's bounds.
    table.define("llvm.exp.f32", [](float x) { return off_by_ulps(std::exp(double{x}), 1); });
    table.define("llvm.log.f32", [](float x) { return off_by_ulps(std::log(double{x}), 2); });
    table.define("llvm.sin.f32", [](float x) { return sine(x); });
    table.define("llvm.cos.f32", [](float x) { return cosine(x); });

    table.define("llvm.ldexp.f32.i32", [](float x, s32 n) { return std::ldexp(x, n); });
    table.define("llvm.ldexp.f64.i32", [](double x, s32 n) { return std::ldexp(x, n); });
    const auto frexp = [](warp_register* registers, const register_number* operands,
                          lane_mask lanes) {
        for_each_lane(lanes, [&](unsigned lane) {
            int exponent = 0;
            const auto x = from_bits<double>(registers[operands[2]][lane]);
            registers[operands[0]][lane] = to_bits(std::frexp(x, &exponent));
            registers[operands[1]][lane] = to_bits(exponent);
        });
    };
    table.define_whole("llvm.frexp.f64.i32", {.operand_count = 3, .run = frexp});
    table.define("llvm.amdgcn.trig.preop.f64", [](double, u32) -> double {
        throw fault("unknown instruction: the reduction of an angle above 2^30");
    });
}

}  // namespace

void define_approximations(operation_table& table) {
    define_nvidia(table);
    define_amd(table);
    define_amd_library(table);
}

}  // namespace interpreter
