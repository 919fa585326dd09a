// Devices for tests: any message from the validation layers fails the test that is running.
#pragma once

#include <gtest/gtest.h>

#include "renderer/headless.h"

namespace sunfit::test {

/// `options` with the layers on. SUNFIT_TEST_DEVICE, where it is set, chooses the device by name.
inline renderer::HeadlessOptions validated(renderer::HeadlessOptions options = {}) {
    if (const char* name = std::getenv("SUNFIT_TEST_DEVICE")) options.deviceName = name;
    options.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; };
    return options;
}

/// Gives each test a device of its own, so that what it leaks is reported against it.
class DeviceTest : public testing::Test {
protected:
    explicit DeviceTest(renderer::HeadlessOptions options = {}) : headless(validated(std::move(options))) {}

    renderer::Headless headless;
};

}  // namespace sunfit::test
