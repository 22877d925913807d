/* Gemel: LSH, HIGHT and Keccak. This header includes all the others; docs/c-library.md is the
 * manual, and gemel/base.h has the rules that every call follows. */
#ifndef GEMEL_H
#define GEMEL_H

#include "gemel/base.h"
#include "gemel/device.h"
#include "gemel/golden.h"
#include "gemel/hight.h"
#include "gemel/keccak.h"
#include "gemel/kernels.h"
#include "gemel/kt.h"
#include "gemel/lsh.h"

#endif
