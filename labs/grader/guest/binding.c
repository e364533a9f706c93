// SPDX-License-Identifier: GPL-2.0
#include <glob.h>
#include <limits.h>
#include <stdio.h>

#include "binding.h"

#define DRIVER "/sys/module/hanoi/drivers/*/"

static struct watch_status noted;

const char *find_path(const char *pattern)
{
	static __thread char path[PATH_MAX];
	glob_t found;

	snprintf(path, sizeof(path), "%s", glob(pattern, 0, NULL, &found) ? "" : *found.gl_pathv);
	globfree(&found);
	return path;
}

static long long tell_driver(const char *pattern, const char *device)
{
	int file = open(find_path(pattern), O_WRONLY);
	long long got;

	must(file >= 0, "find a driver that the module has registered");
	got = result(write_text(file, device));
	close(file);
	return got < 0 ? got : 0;
}

long long bind_device(const char *device)
{
	return tell_driver(DRIVER "bind", device);
}

long long unbind_device(const char *device)
{
	return tell_driver(DRIVER "unbind", device);
}

bool is_bound(const char *device)
{
	return *find_path(words(DRIVER "%s", device));
}

void note_what_is_held(void)
{
	noted = watch_status();
}

const char *more_is_held(void)
{
	struct watch_status now = watch_status();

	if (now.irqs > noted.irqs)
		return "an interrupt is still requested";
	if (now.mappings > noted.mappings)
		return "a buffer is still mapped for DMA";
	if (now.small + now.large > noted.small + noted.large)
		return "memory, or a mapping of registers, is still held";
	return NULL;
}

const char *card(void)
{
	static char slot[20];

	if (!*slot) {
		const char *path = find_path(DRIVER "0000:*");

		must(*path, "find a device that the driver has taken");
		snprintf(slot, sizeof(slot), "%s", strrchr(path, '/') + 1);
	}
	return slot;
}

const char *card_is_claimed(void)
{
	if (!access(DEVICE, F_OK))
		return DEVICE " is still there";
	if (file_has("/proc/iomem", ": hanoi\n"))
		return "the card's region is still in /proc/iomem";
	if (file_has("/proc/interrupts", "hanoi"))
		return "the interrupt is still in /proc/interrupts";
	if (*find_path(words("/sys/bus/pci/devices/%s/msi_irqs", card())))
		return "MSI is still on";
	if (strcmp(read_file(words("/sys/bus/pci/devices/%s/enable", card())), "0") != 0)
		return "the card is still enabled";
	return NULL;
}

void card_unbound(int variant, const struct party *pair[2])
{
	unbind_device(card());
	note_what_is_held();
}

const char *held_of_the_card(void)
{
	return card_is_claimed() ?: more_is_held() ?: "nothing is held";
}
