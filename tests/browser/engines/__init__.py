"""Firefox and WebKitGTK as the system installs them, which Playwright cannot drive."""
