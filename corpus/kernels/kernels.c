// Loops over arrays, which `make bench B=loops` takes through loop-vectorize and loop-unroll.
void fill(int *a, int x, int n) {
  for (int i = 0; i < n; i++)
    a[i] = x;
}
void iota(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = i;
}
void increment(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] += 1;
}
void copy(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[i];
}
void accumulate(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}
void difference(int *restrict a, const int *restrict b, const int *restrict c, long n) {
  for (long i = 0; i < n; i++)
    a[i] = b[i] - c[i];
}
void scale(unsigned *a, unsigned x, unsigned long n) {
  for (unsigned long i = 0; i < n; i++)
    a[i] *= x;
}
void saxpy(float *restrict y, const float *restrict x, float a, int n) {
  for (int i = 0; i < n; i++)
    y[i] += a * x[i];
}
void clamp(int *a, int top, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] > top ? top : a[i];
}
void widen(int *restrict a, const short *restrict b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[i];
}
void gray_code(int *restrict a, const int *restrict b, long n) {
  for (long i = 0; i < n; i++)
    a[i] = b[i] ^ (b[i] >> 3);
}
unsigned sum(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += a[i];
  return s;
}
unsigned dot(const unsigned *a, const unsigned *b, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] * b[i];
  return s;
}
unsigned parity(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s ^= a[i];
  return s;
}
unsigned any_bits(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s |= a[i];
  return s;
}
int greatest(const int *a, int n) {
  int m = 0;
  for (int i = 0; i < n; i++)
    m = a[i] > m ? a[i] : m;
  return m;
}
unsigned count(const int *a, int x, int n) {
  unsigned c = 0;
  for (int i = 0; i < n; i++)
    c += a[i] == x;
  return c;
}
long find(const int *a, int x, long n) {
  for (long i = 0; i < n; i++)
    if (a[i] == x)
      return i;
  return -1;
}
void every_other(int *a, int x, long n) {
  for (long i = 0; i < n; i++)
    a[2 * i] = x + (int)i;
}
void zero_negatives(int *a, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] < 0)
      a[i] = 0;
}
void add_in_place(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}
void add_arrays(int *a, const int *b, const int *c, unsigned long n) {
  for (unsigned long i = 0; i < n; i++)
    a[i] = b[i] + c[i];
}
void scale_floats(float *a, const float *b, float x, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[i] * x;
}
