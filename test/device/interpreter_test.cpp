// Faults planted in device-only branches, each of which the interpreter must catch.
#include <interpreter/profile.hpp>

#include "agreement.hpp"

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define ON_DEVICE(planted, right) planted
#else
#define ON_DEVICE(planted, right) right
#endif

namespace support {
namespace {

struct wrong_constant {
    HOST_DEVICE std::uint32_t operator()(unsigned id) const {
        return wd::philox4x32_engine<ON_DEVICE(9, 10)>(1, id)();
    }
};

struct wrong_unit_of_angle {
    HOST_DEVICE float operator()(unsigned id) const {
        return wd::hardware::sincos((id << 21) / ON_DEVICE(2, 1)).sine;
    }
};

TEST(Interpreter, ShowsAWrongValue) {
    EXPECT_FALSE(agrees(wrong_constant()));
    EXPECT_FALSE(agrees(wrong_unit_of_angle(), 1e-5));
}

struct hardware_sine {
    HOST_DEVICE float operator()(unsigned id) const { return wd::hardware::sincos(id << 21).sine; }
};

TEST(Interpreter, ErrsAsFarAsTheHardwareMay) {
    EXPECT_TRUE(agrees(hardware_sine(), 1e-6));
    EXPECT_FALSE(agrees(hardware_sine(), 4e-7));
}

struct alignas(16) four_words {
    std::uint32_t words[4];
};

struct read_words {
    const char* memory;
    std::size_t stride;

    HOST_DEVICE four_words operator()(unsigned id) const {
        return *reinterpret_cast<const four_words*>(memory + id * stride);
    }
};

__global__ void write_ones(int* out) { out[thread_id()] = 1; }

__global__ void use_unknown_instruction(int* out) {
#if defined(__CUDA_ARCH__)
    *out = static_cast<int>(__activemask());
#elif defined(__HIP_DEVICE_COMPILE__)
    *out = static_cast<int>(__builtin_amdgcn_sad_u8(thread_id(), 2, 3));
#else
    *out = 0;
#endif
}

// The first `slow_lanes` lanes of each warp take square roots, and the others logarithms.
__global__ void diverge(unsigned slow_lanes, unsigned stride, float* out) {
    const unsigned id = thread_id();
    float x = 1.5f;
    if (id % 32 < slow_lanes) {
        WAVEDICE_NO_UNROLL
        for (unsigned i = 0; i < 100 * stride; ++i) x = wd::hardware::sqrt(x);
    } else {
        WAVEDICE_NO_UNROLL
        for (unsigned i = 0; i < 50 * stride; ++i) x = wd::hardware::log2(x + 2);
    }
    out[std::size_t{id} * stride] = x;
}

TEST(Interpreter, CountsBothSidesOfABranchAndEachSector) {
    const device_vector<float> out(128);
    const auto counted = [&](unsigned slow_lanes, unsigned stride) {
        return interpreter::profile_of(
            [&] { launch(diverge, 1, 64, slow_lanes, stride, out.data()); });
    };
    const auto whole = counted(32, 1);
    EXPECT_EQ(whole.warps, 2U);
    EXPECT_EQ(whole.bytes_stored, 256U);
    EXPECT_EQ(whole.sector_use(), 1);
    EXPECT_EQ(counted(32, 2).sector_use(), 0.5);
    EXPECT_GT(counted(1, 1).spent.instructions, whole.spent.instructions + 100);
#if defined(__CUDACC__)
    EXPECT_EQ(whole.spent.special, 2U * 100 * 8);
    EXPECT_EQ(counted(1, 1).spent.special, 2U * 150 * 8);
#endif
}

TEST(InterpreterDeathTest, StopsAtABadAccess) {
    const device_vector<char> memory(1024);
    EXPECT_EQ(on_device(64, read_words{memory.data(), 16}).size(), 64U);
    EXPECT_DEATH(on_device(65, read_words{memory.data(), 16}), "out-of-bounds.* thread 64 ");
    EXPECT_DEATH(on_device(2, read_words{memory.data(), 4}), "misaligned.* thread 1 ");
    EXPECT_DEATH(launch(write_ones, 257, 1, reinterpret_cast<int*>(memory.data())),
                 "out-of-bounds.* block 256: st");
    int on_the_host = 0;
    EXPECT_DEATH(launch(write_ones, 1, 1, &on_the_host), "out-of-bounds");
}

TEST(InterpreterDeathTest, StopsAtAnUnknownInstruction) {
    const device_vector<int> out(1);
    EXPECT_DEATH(launch(use_unknown_instruction, 1, 1, out.data()), "unknown instruction");
}

}  // namespace
}  // namespace support
