// Macros that kernel code defines before it includes a random number library. Every header must
// compile after them, and user_macros_stand.hpp checks that none has changed.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses)
#define A 1000
#define B 1000
#define C 1000
#define D 1000
#define E 1000
#define F 1000
#define G 1000
#define H 1000
#define I 1000
#define J 1000
#define K 1000
#define L 1000
#define M 1000
#define N 1000
#define O 1000
#define P 1000
#define Q 1000
#define R 1000
#define S 1000
#define T 1000
#define U 1000
#define V 1000
#define W 1000
#define X 1000
#define Y 1000
#define Z 1000
#define e 1000
#define f 1000
#define g 1000
#define h 1000
#define l 1000
#define dt 1000
#define dx 1000
#define pi 1000
#define eps 1000
#define mass 1000
#define sigma 1000
#define mu 1000
#define kB 1000
#define kT 1000
#define NX 1000
#define NY 1000
#define NZ 1000
#define DIM 1000
#define SIZE 1000
#define BLOCK 1000
#define BLOCK_SIZE 1000
#define THREADS 1000
#define STEPS 1000
#define SEED 1000
#define PI 1000
#define EPS 1000
#define WIDTH 1000
#define HEIGHT 1000
#define IN 1000
#define OUT 1000
#define Block 1000
#define Blocks 1000
#define Step 1000
#define Steps 1000
#define Count 1000
#define Size 1000
#define Length 1000
#define Width 1000
#define Scale 1000
#define Rounds 1000
#define Degree 1000
#define Words 1000
#define Bits 1000
#define Gap 1000
#define Shift 1000
#define Success 1000

#define real double
#define Real double
#define real_t double
#define Float double
#define Scalar double
#define Int double
#define UInt double
#define Index double
#define Word double
#define Value double
#define Vector double
#define Point double
#define State double
#define Table double
#define Engine double
#define Stream double
#define Source double
#define Result double
#define Shape double
#define Time double
#define Math double
#define Kernel double
#define Type double

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define abs(x) ((x) < 0 ? -(x) : (x))
#define clamp(x, a, b) min(max(x, a), b)
#define sign(x) ((x) < 0 ? -1 : 1)
#define square(x) ((x) * (x))
#define ln(x) log(x)
#define lerp(a, b, t) ((a) + (t) * ((b) - (a)))
#define idx(i, j) ((i) * N + (j))

// From <windows.h>.
#define near
#define far
#define small char
#define interface struct
// NOLINTEND(bugprone-macro-parentheses)
