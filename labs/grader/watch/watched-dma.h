/* SPDX-License-Identifier: GPL-2.0 */
/* In a lab with DMA, this comes after watched.h. dma.c then sees each use of a register. */
#include <linux/io.h>

u64 __watched_read(const volatile void __iomem *address, size_t size);
void __watched_write(u64 value, volatile void __iomem *address, size_t size);

#undef readl
#undef readl_relaxed
#undef ioread32
#undef readq
#undef readq_relaxed
#undef ioread64
#define readl(address)		((u32)__watched_read(address, 4))
#define readq(address)		__watched_read(address, 8)
#define readl_relaxed		readl
#define ioread32		readl
#define readq_relaxed		readq
#define ioread64		readq

#undef writel
#undef writel_relaxed
#undef iowrite32
#undef writeq
#undef writeq_relaxed
#undef iowrite64
#define writel(value, address)	__watched_write((u32)(value), address, 4)
#define writeq(value, address)	__watched_write(value, address, 8)
#define writel_relaxed		writel
#define iowrite32		writel
#define writeq_relaxed		writeq
#define iowrite64		writeq
