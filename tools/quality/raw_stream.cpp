// Writes an engine's bits to standard output, for dieharder, PractRand or TestU01, until the reader
// stops. Words are in this machine's byte order.
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <string_view>
#include <vector>

#include <wavedice/wavedice.hpp>

#include "../../test/support/engine_list.hpp"

namespace {

namespace wd = wavedice;

// The order in which a GPU consumes the outputs: the threads of a block draw round-robin, and then
// the next block starts.
constexpr std::size_t threads = 1024;
constexpr std::size_t turns = 256;

template <class Engine>
void write_single(std::uint64_t seed) {
    Engine rng(seed);
    std::vector<std::uint64_t> words(1 << 13);
    do {
        for (std::uint64_t& word : words) word = wd::bits_distribution<std::uint64_t>()(rng);
    } while (std::fwrite(words.data(), sizeof(words[0]), words.size(), stdout) == words.size());
}

template <class Make>
void write_interleaved(Make engine_of_thread) {
    using engine = decltype(engine_of_thread(0));
    using word = typename engine::result_type;
    std::vector<word> words(threads * turns);
    std::uint64_t next_thread = 0;
    do {
        for (std::size_t group = 0; group < threads; group += 16) {
            engine engines[16];  // a cache line at a time
            for (engine& rng : engines) rng = engine_of_thread(next_thread++);
            for (std::size_t turn = 0; turn < turns; ++turn) {
                word* out = &words[turn * threads + group];
                for (engine& rng : engines) *out++ = wd::bits_distribution<word>()(rng);
            }
        }
    } while (std::fwrite(words.data(), sizeof(word), words.size(), stdout) == words.size());
}

template <class Engine>
bool write(std::string_view layout, std::uint64_t seed) {
    if (layout == "single") {
        write_single<Engine>(seed);
    } else if (layout == "subsequences") {
        write_interleaved([=](std::uint64_t k) { return Engine(seed, k); });
    } else if (layout == "seeds") {
        write_interleaved([=](std::uint64_t k) { return Engine(seed + k); });
    } else if (layout == "children") {
        write_interleaved(
            [=](std::uint64_t k) { return wd::stream<Engine>(seed).fold_in(k).engine(); });
    } else if (layout == "splits") {
        // Children of one parent. Every second one becomes the parent of the next two.
        write_interleaved([parent = Engine(seed)](std::uint64_t k) mutable {
            Engine child = wd::split(parent);
            if (k % 2 == 1) parent = wd::split(child);
            return child;
        });
    } else if (layout == "keys") {
        write_interleaved([=](std::uint64_t k) {
            return wd::make_engine<Engine>(wd::keyed(seed, k / threads, k % threads));
        });
    } else {
        return false;
    }
    return true;
}

// Each key gives two blocks, as in a kernel that draws a few values for each particle or pair.
bool write_keyed(std::string_view layout, std::uint64_t seed) {
    const auto write_keys = [](auto engine_of_key) {
        std::vector<wd::array<std::uint32_t, 8>> words(1 << 12);
        std::uint64_t k = 0;
        do {
            for (auto& eight : words) eight = engine_of_key(k++).template next<8>();
        } while (std::fwrite(words.data(), sizeof(words[0]), words.size(), stdout) == words.size());
        return true;
    };
    if (layout == "particles")
        return write_keys([=](std::uint64_t k) { return wd::keyed(seed, k / 1024, k % 1024); });
    if (layout == "pairs")
        return write_keys([=](std::uint64_t k) {
            return wd::keyed(seed, k >> 16,
                             wd::unordered_pair(k / 16 % 4096, k / 16 % 4096 + 1 + k % 16));
        });
    if (layout == "single") write_single<wd::keyed>(seed);
    return layout == "single";
}

bool parse(std::string_view text, std::uint64_t& number) {
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && rest == text.data() + text.size();
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    std::uint64_t seed = 1;
    if (argc == 3 || (argc == 4 && parse(argv[3], seed))) {
#define WRITE_IF_NAMED(name, bytes) \
    if (argv[1] == std::string_view(#name) && write<wd::name>(argv[2], seed)) return 0;
        FOR_EACH_PSEUDO_RANDOM_ENGINE(WRITE_IF_NAMED)
        if (argv[1] == std::string_view("keyed") && write_keyed(argv[2], seed)) return 0;
    }
#define NAME(name, bytes) " " #name
    std::fputs(
        "usage: raw_stream ENGINE LAYOUT [SEED]\n"
        "       raw_stream keyed single|particles|pairs [SEED]\n"
        "  LAYOUT: single subsequences seeds children splits keys\n"
        "  ENGINE:" FOR_EACH_PSEUDO_RANDOM_ENGINE(NAME) "\n",
        stderr);
    return 2;
}
