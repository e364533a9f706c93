// SPDX-License-Identifier: GPL-2.0

/* How many moves a tower of 1 to 64 disks takes. */
u64 hanoi_tower_moves(unsigned int disks)
{
	return (1ULL << disks) - 1;
}

struct hanoi_step hanoi_rhoads(u64 x)
{
	return (struct hanoi_step) {
		.disk = __ffs64(x) + 1,
		.from = hanoi_mod3(x & (x - 1)),
		.to = hanoi_mod3((x | (x - 1)) + 1),
	};
}

struct hanoi_step hanoi_moorhouse(u64 x)
{
	unsigned int disk = fls64(x ^ (x - 1));
	u64 times = x >> disk;

	return (struct hanoi_step) {
		.disk = disk,
		.from = circle(disk, times),
		.to = circle(disk, times + 1),
	};
}
