// Presenting to a window.
#include "vk.h"

// Colours arrive already encoded, so only a UNORM format leaves them as they are.
VkResult kv_surface_format(kv *v, VkSurfaceFormatKHR *out) {
	VkSurfaceFormatKHR formats[256];
	uint32_t count = 256;
	VkResult result = v->vkGetPhysicalDeviceSurfaceFormatsKHR(v->physical, v->surface, &count, formats);
	if (result < 0) return result;
	const VkFormat wanted[] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
		VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_FORMAT_A2B10G10R10_UNORM_PACK32};
	for (size_t w = 0; w < sizeof wanted / sizeof *wanted; w++)
		for (uint32_t i = 0; i < count; i++)
			if (formats[i].format == wanted[w] && formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
				*out = formats[i];
				return VK_SUCCESS;
			}
	return VK_ERROR_FORMAT_NOT_SUPPORTED;
}

static uint32_t clamp(uint32_t x, uint32_t low, uint32_t high) { return x < low ? low : x > high ? high : x; }

// size comes back as the size granted. *out is the chain to replace, and comes back null for a window with no area.
VkResult kv_create_swapchain(kv *v, VkSurfaceFormatKHR format, VkExtent2D *size, VkSwapchainKHR *out) {
	VkSurfaceCapabilitiesKHR can;
	KV_TRY(v->vkGetPhysicalDeviceSurfaceCapabilitiesKHR(v->physical, v->surface, &can));
	if (can.currentExtent.width != UINT32_MAX) *size = can.currentExtent;
	size->width = clamp(size->width, can.minImageExtent.width, can.maxImageExtent.width);
	size->height = clamp(size->height, can.minImageExtent.height, can.maxImageExtent.height);
	VkCompositeAlphaFlagsKHR alpha = can.supportedCompositeAlpha;
	VkSwapchainCreateInfoKHR info = {VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR, .surface = v->surface,
		.minImageCount = clamp(3, can.minImageCount, can.maxImageCount ? can.maxImageCount : UINT32_MAX),
		.imageFormat = format.format, .imageColorSpace = format.colorSpace, .imageExtent = *size, .imageArrayLayers = 1,
		.imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, .preTransform = can.currentTransform,
		.compositeAlpha = alpha & -alpha, // the lowest bit is "opaque", where there is one
		.presentMode = VK_PRESENT_MODE_FIFO_KHR, .clipped = VK_TRUE, .oldSwapchain = *out};
	VkSwapchainKHR chain = 0;
	VkResult result = size->width && size->height ? v->vkCreateSwapchainKHR(v->device, &info, NULL, &chain) : VK_SUCCESS;
	kv_destroy(v, VK_OBJECT_TYPE_SWAPCHAIN_KHR, *out);
	*out = result == VK_SUCCESS ? chain : 0;
	return result;
}

VkResult kv_swapchain_images(kv *v, VkSwapchainKHR chain, VkImage *images, uint32_t *count) {
	return v->vkGetSwapchainImagesKHR(v->device, chain, count, images);
}

VkResult kv_create_semaphore(kv *v, VkSemaphore *out) {
	VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
	return v->vkCreateSemaphore(v->device, &info, NULL, out);
}

VkResult kv_acquire(kv *v, kv_slot *s, VkSwapchainKHR chain, uint64_t timeoutNanoseconds, uint32_t *index) {
	return v->vkAcquireNextImageKHR(v->device, chain, timeoutNanoseconds, s->acquired, 0, index);
}

// kv_abandon_acquired consumes the signal of an image that will not be drawn, so that the semaphore can serve again.
VkResult kv_abandon_acquired(kv *v, kv_slot *s) {
	VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
	VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .waitSemaphoreCount = 1, .pWaitSemaphores = &s->acquired, .pWaitDstStageMask = &stage};
	KV_TRY(v->vkQueueSubmit(v->queue, 1, &info, 0));
	return kv_wait_idle(v);
}

VkResult kv_present(kv *v, VkSwapchainKHR chain, uint32_t index, VkSemaphore drawn) {
	VkPresentInfoKHR info = {VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, .waitSemaphoreCount = 1, .pWaitSemaphores = &drawn,
		.swapchainCount = 1, .pSwapchains = &chain, .pImageIndices = &index};
	return v->vkQueuePresentKHR(v->queue, &info);
}
