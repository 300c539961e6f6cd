// The generators on the device against those on the host.
#include <support/device.hpp>

#include "comparison.hpp"

namespace host_api {
namespace {

outcome generate_on_device(generator& from, const output_kind& kind, std::size_t n,
                           std::size_t shift = 0, double rate = 30) {
    const auto through_device = [](std::vector<unsigned char>& buffer, auto work) {
        const support::device_vector<unsigned char> copy(buffer);
        work(copy.data());
        buffer = copy.to_host();
    };
    return generate_through(through_device, from, kind, n, shift, rate);
}

// A GPU's approximate logarithm is coarse near 1, where the radius is small.
double device_tolerance(const outcome& made) {
    return made.kind->bytes == 4 ? 2e-4 : tolerance_for(made);
}

struct twins {
    generator device;
    generator host;

    explicit twins(generator_type type) : device(ours, type, true), host(ours, type) {}

    template <class Change>
    void set(Change change) {
        EXPECT_EQ(change(device), change(host));
    }

    testing::AssertionResult agree_on(const output_kind& kind, std::size_t n, std::size_t shift = 0,
                                      double rate = 30) {
        const outcome made = generate_on_device(device, kind, n, shift, rate);
        return agree(made, generate(host, kind, n, shift, rate), device_tolerance(made));
    }
};

FOR_EACH_TYPE(Device);

TEST_P(Device, AgreesWithTheHost) {
    const generator_type type = GetParam();
    twins both(type);
    both.set([](generator& one) { return one.set_seed(0x123456789abcdef); });
    both.set([&](generator& one) { return one.set_offset((type.round << 21) - 1001); });
    both.set([](generator& one) { return one.set_dimensions(3); });
    std::mt19937 random(1);
    for (int i = 0; i < type.kind_count(); ++i) {
        ASSERT_TRUE(both.agree_on(kinds[i], 3, 1));
        ASSERT_TRUE(both.agree_on(kinds[i], 3 * (100 + random() % 100)));
        ASSERT_TRUE(both.agree_on(kinds[i], 3 * (100 + random() % 100), 1 + random() % 3, 3000));
    }
    // Each subsequence has a second turn, and then a third from the state that was saved.
    ASSERT_TRUE(both.agree_on(kinds[1], (type.round + 999) * 3));
    ASSERT_TRUE(both.agree_on(kinds[2], 3000));
}

TEST(DeviceSegments, LongRunsAreCutWithNoChangeOfValues) {
    for (const generator_type& type : {types[0], types[1]}) {
        twins both(type);
        both.set([](generator& one) { return one.set_ordering(103); });
        ASSERT_TRUE(both.agree_on(kinds[7], 1001, 0, 3000));
        // Only some lanes reach the third segment.
        ASSERT_TRUE(both.agree_on(kinds[2], std::size_t{4096} * 256 + 77));
        if (type.number == 101) {
            ASSERT_TRUE(both.agree_on(kinds[7], std::size_t{4096} * 257 + 5, 0, 3000));
        }
        ASSERT_TRUE(both.agree_on(kinds[7], 5000, 0, 3000));
        ASSERT_TRUE(both.agree_on(kinds[0], 5000));
    }
}

TEST(DeviceStreams, ASmallCallIsOneLaunchOnTheSetStream) {
    for (const generator_type& type : {types[0], types[2], types[3], types[9]}) {
        twins both(type);
        hipStream_t stream = nullptr;
        support::check(hipStreamCreate(&stream));
        ASSERT_EQ(both.device.set_stream(stream), 0);
        ASSERT_EQ(both.device.generate_seeds(), 0);
        const support::device_vector<unsigned> out(1000);

        hipGraph_t graph = nullptr;
        support::check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
        ASSERT_EQ(both.device.generate(kinds[0], out.data(), 1000), 0);
        support::check(hipStreamEndCapture(stream, &graph));
        std::size_t launches = 0;
        support::check(hipGraphGetNodes(graph, nullptr, &launches));
        EXPECT_EQ(launches, 1U);
        EXPECT_EQ(out.to_host(), std::vector<unsigned>(1000));

        hipGraphExec_t executable = nullptr;
        support::check(hipGraphInstantiateWithFlags(&executable, graph, 0));
        support::check(hipGraphLaunch(executable, stream));
        support::check(hipStreamSynchronize(stream));
        std::vector<unsigned> expected(1000);
        ASSERT_EQ(both.host.generate(kinds[0], expected.data(), 1000), 0);
        EXPECT_EQ(out.to_host(), expected);
        support::check(hipGraphExecDestroy(executable));
        support::check(hipGraphDestroy(graph));
        support::check(hipStreamDestroy(stream));
    }
}

}  // namespace
}  // namespace host_api
