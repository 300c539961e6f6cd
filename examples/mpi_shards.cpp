// The ranks split a matrix along both axes. Each fills its own block, and rank 0 saves the whole.
// The file is the same for any number of ranks.
//
// Usage: mpirun -n RANKS mpi_shards FILE
#include <cstdio>
#include <fstream>
#include <vector>

#include <mpi.h>

#include <wavedice/fill.hpp>

namespace wd = wavedice;

namespace {

constexpr int whole_shape[2] = {1001, 999};

struct block {
    int shape[2];
    int origin[2];
};

block block_of(int rank, int ranks) {
    int grid[2] = {};
    MPI_Dims_create(ranks, 2, grid);
    const int place[2] = {rank / grid[1], rank % grid[1]};
    block own{};
    for (int i = 0; i < 2; ++i) {
        own.origin[i] = whole_shape[i] * place[i] / grid[i];
        own.shape[i] = whole_shape[i] * (place[i] + 1) / grid[i] - own.origin[i];
    }
    return own;
}

}  // namespace

int main(int argc, char** argv) try {
    MPI_Init(&argc, &argv);
    if (argc != 2) throw std::invalid_argument("usage: mpi_shards FILE");
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    // All ranks share the stream, and differ only in their origin. With wd::portable, some could
    // fill on a GPU and still give these bits.
    const block own = block_of(rank, ranks);
    std::vector<float> values(static_cast<std::size_t>(own.shape[0]) *
                              static_cast<std::size_t>(own.shape[1]));
    wd::fill(wd::cpu{}, wd::stream<>(2027), wd::normal_distribution<float, wd::portable>(),
             values.data(),
             wd::tensor_layout(own.shape, {own.shape[1], 1}).shard_of(whole_shape, own.origin));

    MPI_Request sending = MPI_REQUEST_NULL;
    MPI_Isend(values.data(), static_cast<int>(values.size()), MPI_FLOAT, 0, 0, MPI_COMM_WORLD,
              &sending);
    constexpr std::int64_t n = std::int64_t{whole_shape[0]} * whole_shape[1];
    std::vector<float> whole(rank == 0 ? n : 0);
    if (rank == 0) {
        for (int sender = 0; sender < ranks; ++sender) {
            const block theirs = block_of(sender, ranks);
            MPI_Datatype place = MPI_DATATYPE_NULL;
            MPI_Type_create_subarray(2, whole_shape, theirs.shape, theirs.origin, MPI_ORDER_C,
                                     MPI_FLOAT, &place);
            MPI_Type_commit(&place);
            MPI_Recv(whole.data(), 1, place, sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            MPI_Type_free(&place);
        }
    }
    MPI_Wait(&sending, MPI_STATUS_IGNORE);
    if (rank == 0) {
        std::ofstream file(argv[1], std::ios::binary);
        if (!file.write(reinterpret_cast<const char*>(whole.data()), n * sizeof(float)).flush()) {
            throw std::runtime_error(std::string("cannot write ") + argv[1]);
        }
    }
    MPI_Finalize();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return MPI_Abort(MPI_COMM_WORLD, 1);
}
