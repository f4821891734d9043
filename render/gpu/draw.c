// Images and triangles.
#include "vk.h"

static const VkImageSubresourceRange WHOLE = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
static const VkShaderStageFlags BOTH_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

VkResult kv_create_image(kv *v, uint32_t width, uint32_t height, VkFormat format, VkImageUsageFlags usage, VkImage *out, VkMemoryRequirements *needs) {
	VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D, .format = format,
		.extent = {width, height, 1}, .mipLevels = 1, .arrayLayers = 1, .samples = VK_SAMPLE_COUNT_1_BIT,
		.usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
	KV_TRY(v->vkCreateImage(v->device, &info, NULL, out));
	v->vkGetImageMemoryRequirements(v->device, *out, needs);
	return VK_SUCCESS;
}

VkResult kv_bind_image(kv *v, VkImage image, VkDeviceMemory memory) { return v->vkBindImageMemory(v->device, image, memory, 0); }

VkResult kv_create_view(kv *v, VkImage image, VkFormat format, VkImageView *out) {
	VkImageViewCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
		.image = image, .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format, .subresourceRange = WHOLE};
	return v->vkCreateImageView(v->device, &info, NULL, out);
}

static void transition(kv *v, VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
	if (from == to) return;
	VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
		.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT, .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
		.oldLayout = from, .newLayout = to, .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED, .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
		.image = image, .subresourceRange = WHOLE};
	v->vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void kv_ready_image(kv *v, VkCommandBuffer commands, kv_image image) {
	VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
	VkClearColorValue clear = {{0}};
	transition(v, commands, image.handle, VK_IMAGE_LAYOUT_UNDEFINED, layout);
	v->vkCmdClearColorImage(commands, image.handle, layout, &clear, 1, &WHOLE);
	transition(v, commands, image.handle, layout, image.resting);
}

void kv_copy_image(kv *v, kv_slot *s, int toImage, VkBuffer buffer, uint64_t offset, kv_image image, VkRect2D area) {
	VkBufferImageCopy region = {.bufferOffset = offset, .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
		.imageOffset = {area.offset.x, area.offset.y, 0}, .imageExtent = {area.extent.width, area.extent.height, 1}};
	VkImageLayout layout = toImage ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
	transition(v, s->main, image.handle, image.resting, layout);
	if (toImage) v->vkCmdCopyBufferToImage(s->main, buffer, image.handle, layout, 1, &region);
	else v->vkCmdCopyImageToBuffer(s->main, image.handle, layout, buffer, 1, &region);
	transition(v, s->main, image.handle, layout, image.resting);
}

VkResult kv_create_pass(kv *v, VkFormat format, int presented, VkRenderPass *out) {
	VkAttachmentDescription colour = {.format = format, .samples = VK_SAMPLE_COUNT_1_BIT,
		.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR, .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
		.stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE, .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
		.finalLayout = presented ? VK_IMAGE_LAYOUT_PRESENT_SRC_KHR : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
	VkAttachmentReference reference = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
	VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &reference};
	VkPipelineStageFlags output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
	VkAccessFlags write = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
	VkSubpassDependency order[] = {
		{VK_SUBPASS_EXTERNAL, 0, output, output, write, write | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT, 0},
		{0, VK_SUBPASS_EXTERNAL, output, VK_PIPELINE_STAGE_TRANSFER_BIT, write, VK_ACCESS_TRANSFER_READ_BIT, 0},
	};
	VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, .attachmentCount = 1, .pAttachments = &colour,
		.subpassCount = 1, .pSubpasses = &subpass, .dependencyCount = 2, .pDependencies = order};
	return v->vkCreateRenderPass(v->device, &info, NULL, out);
}

VkResult kv_create_framebuffer(kv *v, VkRenderPass pass, VkImageView view, uint32_t width, uint32_t height, VkFramebuffer *out) {
	VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
		.renderPass = pass, .attachmentCount = 1, .pAttachments = &view, .width = width, .height = height, .layers = 1};
	return v->vkCreateFramebuffer(v->device, &info, NULL, out);
}

static VkResult link_painter(kv *v, VkRenderPass pass, const VkShaderModule *modules, const VkSpecializationInfo *special, int blend, kv_pipeline *p) {
	VkPipelineShaderStageCreateInfo stages[2];
	for (int i = 0; i < 2; i++)
		stages[i] = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
			.stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT, .module = modules[i], .pName = "main", .pSpecializationInfo = special};
	// The layout of gpu.Vertex.
	VkVertexInputBindingDescription stream = {0, 20, VK_VERTEX_INPUT_RATE_VERTEX};
	VkVertexInputAttributeDescription attributes[] = {
		{0, 0, VK_FORMAT_R32G32_SFLOAT, 0}, {1, 0, VK_FORMAT_R32G32_SFLOAT, 8}, {2, 0, VK_FORMAT_R8G8B8A8_UNORM, 16}};
	VkPipelineVertexInputStateCreateInfo input = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
		.vertexBindingDescriptionCount = 1, .pVertexBindingDescriptions = &stream,
		.vertexAttributeDescriptionCount = 3, .pVertexAttributeDescriptions = attributes};
	VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
	VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
	VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
	VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
	VkPipelineColorBlendAttachmentState over = {blend != 0,
		VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD,
		VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD,
		VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
	VkPipelineColorBlendStateCreateInfo blending = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1, .pAttachments = &over};
	VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
	VkPipelineDynamicStateCreateInfo dynamic = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2, .pDynamicStates = states};
	VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, .stageCount = 2, .pStages = stages,
		.pVertexInputState = &input, .pInputAssemblyState = &assembly, .pViewportState = &viewport, .pRasterizationState = &raster,
		.pMultisampleState = &samples, .pColorBlendState = &blending, .pDynamicState = &dynamic, .layout = p->layout, .renderPass = pass};
	return v->vkCreateGraphicsPipelines(v->device, v->cache, 1, &info, NULL, &p->pipeline);
}

VkResult kv_create_painter(kv *v, VkRenderPass pass, const uint32_t *vertex, size_t vertexWords, const uint32_t *fragment, size_t fragmentWords, const uint32_t *constants, uint32_t count, int blend, kv_pipeline *p) {
	KV_TRY(kv_create_layout(v, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT, BOTH_STAGES, p));
	VkSpecializationMapEntry entries[KV_MAX_CONSTANTS];
	VkSpecializationInfo special = kv_specialise(entries, constants, count);
	VkShaderModule modules[2] = {0};
	VkResult result = kv_create_module(v, vertex, vertexWords, &modules[0]);
	if (result == VK_SUCCESS) result = kv_create_module(v, fragment, fragmentWords, &modules[1]);
	if (result == VK_SUCCESS) result = link_painter(v, pass, modules, count ? &special : NULL, blend, p);
	for (int i = 0; i < 2; i++) v->vkDestroyShaderModule(v->device, modules[i], NULL);
	return result;
}

void kv_begin_draw(kv *v, kv_slot *s, VkRenderPass pass, VkFramebuffer framebuffer, uint32_t width, uint32_t height, float r, float g, float b) {
	kv_barrier(v, s, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
	VkClearValue clear = {{{r, g, b, 1}}};
	VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, .renderPass = pass, .framebuffer = framebuffer,
		.renderArea = {{0, 0}, {width, height}}, .clearValueCount = 1, .pClearValues = &clear};
	v->vkCmdBeginRenderPass(s->main, &info, VK_SUBPASS_CONTENTS_INLINE);
	VkViewport viewport = {0, 0, width, height, 0, 1};
	v->vkCmdSetViewport(s->main, 0, 1, &viewport);
}

void kv_end_draw(kv *v, kv_slot *s) {
	v->vkCmdEndRenderPass(s->main);
	kv_barrier(v, s, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

void kv_bind_mesh(kv *v, kv_slot *s, VkBuffer vertices, VkBuffer indices) {
	VkDeviceSize start = 0;
	v->vkCmdBindVertexBuffers(s->main, 0, 1, &vertices, &start);
	v->vkCmdBindIndexBuffer(s->main, indices, 0, VK_INDEX_TYPE_UINT16);
}

void kv_bind_painter(kv *v, kv_slot *s, kv_pipeline p, const void *push) {
	v->vkCmdBindPipeline(s->main, VK_PIPELINE_BIND_POINT_GRAPHICS, p.pipeline);
	v->vkCmdPushConstants(s->main, p.layout, BOTH_STAGES, 0, KV_PUSH_BYTES, push);
}

VkResult kv_bind_texture(kv *v, kv_slot *s, kv_pipeline p, VkDescriptorPool pool, VkImageView view, int nearest) {
	VkDescriptorSet set;
	KV_TRY(kv_allocate_set(v, pool, p.bindings, &set));
	VkDescriptorImageInfo image = {v->samplers[nearest != 0], view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
	VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = set,
		.descriptorCount = 1, .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .pImageInfo = &image};
	v->vkUpdateDescriptorSets(v->device, 1, &write, 0, NULL);
	v->vkCmdBindDescriptorSets(s->main, VK_PIPELINE_BIND_POINT_GRAPHICS, p.layout, 0, 1, &set, 0, NULL);
	return VK_SUCCESS;
}

void kv_draw(kv *v, kv_slot *s, VkRect2D clip, uint32_t count, uint32_t firstIndex, int32_t firstVertex) {
	v->vkCmdSetScissor(s->main, 0, 1, &clip);
	v->vkCmdDrawIndexed(s->main, count, 1, firstIndex, firstVertex, 0);
}
