// The functions whose meaning compilers take for granted. A name too many only turns a `wrong` into
// `unknown`, while a name too few could raise a false alarm, so whole families are taken in.
#include "oracle/ir/libc.h"

// These also come with the suffixes f and l.
static const char mathematics[] =
    " acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh erf exp exp10 exp2"
    " expm1 fabs fdim floor fma fmax fmaximum_num fmin fminimum_num fmod frexp hypot ilogb ldexp"
    " lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter"
    " nexttoward pow remainder remquo rint round roundeven scalbln scalbn sin sincos sinh sqrt tan"
    " tanh tgamma trunc ";

static const char others[] =
    " abort abs access aligned_alloc atexit atof atoi atol atoll bcmp bcopy bzero calloc chmod "
    "chown"
    " clearerr closedir ctermid dunder_strdup dunder_strndup execl execle execlp execv execvP "
    "execve"
    " execvp execvpe exit fclose fdopen feof ferror fflush ffs ffsl ffsll fgetc fgetpos fgets "
    "fileno"
    " flockfile fls flsl flsll fopen fork fputc fputs fread free fseek fseeko fsetpos fstat "
    "fstatvfs"
    " ftell ftello ftrylockfile funlockfile fwrite getc getchar getenv getitimer getlogin_r "
    "getpwnam"
    " gets gettimeofday htonl htons isascii isdigit labs lchown llabs lstat malloc mkdir mktime "
    "ntohl"
    " ntohs open opendir pclose perror popen posix_memalign pread putc putchar puts pvalloc pwrite"
    " qsort read readlink realloc reallocarray reallocf realpath remove rename rewind rmdir setbuf"
    " setitimer setvbuf stat statvfs system times tmpfile toascii uname ungetc unlink unsetenv "
    "utime"
    " utimes valloc write ";

static const char *const prefixes[] = {"_", "?", "mem", "stp", "str", "vec_", "wcs", "\1"};
// These follow letters such as those of vsnprintf.
static const char *const formatters[] = {"printf", "scanf"};

static bool is_listed(const char *list, const char *name, size_t length) {
  for (const char *word = list + 1; *word; word += strcspn(word, " ") + 1)
    if (strcspn(word, " ") == length && strncmp(word, name, length) == 0)
      return true;
  return false;
}

static bool ends_with(const char *name, const char *suffix) {
  size_t length = strlen(name);
  return length >= strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0;
}

// Of mangled C++ names, only the operators new and delete and std::terminate are known.
static bool has_known_affix(const char *name) {
  if (strncmp(name, "_Z", 2) == 0)
    return name[2] == 'n' || name[2] == 'd' || strcmp(name, "_ZSt9terminatev") == 0;
  bool known = ends_with(name, "_unlocked");
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    known |= strncmp(name, prefixes[i], strlen(prefixes[i])) == 0;
  for (size_t i = 0; i < COUNT_OF(formatters); i++)
    known |= ends_with(name, formatters[i]) &&
             strspn(name, "adfinsv") + strlen(formatters[i]) >= strlen(name);
  return known;
}

bool is_library_function(const char *name) {
  if (strncmp(name, "llvm.", strlen("llvm.")) == 0)
    return strncmp(name, ASSEMBLY_PREFIX, strlen(ASSEMBLY_PREFIX)) != 0 &&
           !is_listed(" llvm.trap llvm.debugtrap llvm.ubsantrap llvm.sideeffect ", name,
                      strlen(name));
  size_t length = strlen(name);
  return has_known_affix(name) || is_listed(others, name, length) ||
         is_listed(mathematics, name, length) ||
         (ends_with(name, "64") && is_listed(others, name, length - 2)) ||
         ((ends_with(name, "f") || ends_with(name, "l")) &&
          is_listed(mathematics, name, length - 1));
}

bool is_known_callee(const Module *module, const char *name) {
  const Function *callee = module_function(module, name);
  return is_library_function(name) ||
         (callee && function_is_declaration(callee) && callee->attributes.allocator.kind);
}
