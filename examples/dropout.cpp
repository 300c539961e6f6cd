// Fused dropout. No mask is stored: the backward pass computes it again from the same stream.
#include <cstdio>
#include <vector>

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

namespace wd = wavedice;

namespace {

constexpr unsigned block_size = 256;

// A thread moves four adjacent floats as one 16-byte access, so a warp's accesses coalesce. The
// arrays must be aligned to 16 bytes, as hipMalloc's are.
constexpr int packet_size = 4;
struct alignas(16) packet {
    float values[packet_size];
};

struct dropout {
    wd::stream<> noise;
    float keep;

    // out[k] = in[k] / keep where x[k] > 0 and value k of the stream keeps it, and otherwise 0. The
    // four decisions of a thread are one Philox block.
    __device__ void apply(const float* x, const float* in, float* out, std::size_t n) const {
        const wd::bernoulli_distribution<float> is_kept(keep);
        const float scale = 1 / keep;
        const std::size_t first = std::size_t{support::thread_id()} * packet_size;
        if (first + packet_size <= n) {
            const packet gates = *reinterpret_cast<const packet*>(x + first);
            packet result = *reinterpret_cast<const packet*>(in + first);
            const auto kept = wd::at<packet_size>(noise, is_kept, first);
            for (int i = 0; i < packet_size; ++i)
                result.values[i] = kept[i] && gates.values[i] > 0 ? result.values[i] * scale : 0;
            *reinterpret_cast<packet*>(out + first) = result;
        } else {
            for (std::size_t k = first; k < n; ++k)
                out[k] = wd::at(noise, is_kept, k) && x[k] > 0 ? in[k] * scale : 0;
        }
    }
};

// y = dropout(relu(x))
__global__ void forward(dropout layer, const float* x, float* y, std::size_t n) {
    layer.apply(x, x, y, n);
}

// Turns the gradient of y into that of x, in place.
__global__ void backward(dropout layer, const float* x, float* gradient, std::size_t n) {
    layer.apply(x, gradient, gradient, n);
}

}  // namespace

int main() try {
    if (!support::has_device()) {
        std::fputs("no GPU found\n", stderr);
        return 77;
    }
    constexpr std::size_t n = 1'000'003;
    constexpr unsigned blocks = (n - 1) / (std::size_t{packet_size} * block_size) + 1;
    const support::device_vector<float> x(std::vector<float>(n, 1));
    const support::device_vector<float> y(n);
    const support::device_vector<float> gradient(std::vector<float>(n, 1));

    const std::uint64_t step = 17;
    const std::uint64_t layer_id = 3;
    const dropout layer{wd::stream<>(2027).fold_in(step).fold_in(layer_id), 0.9f};
    support::launch(forward, blocks, block_size, layer, x.data(), y.data(), n);
    support::launch(backward, blocks, block_size, layer, x.data(), gradient.data(), n);

    // With x = 1, y and the gradient are both mask / keep. Their mean is 1, with a standard error
    // of about 1 / 3000.
    const std::vector<float> outputs = y.to_host();
    double mean = 0;
    for (const float output : outputs) mean += double{output} / n;
    const bool same = outputs == gradient.to_host();
    std::printf("mean %.4f; the backward pass had %s mask\n", mean, same ? "the same" : "ANOTHER");
    return same && mean > 0.998 && mean < 1.002 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
