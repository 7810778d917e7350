package org.lexstream.config;

/** A setting is unknown, out of range, or in conflict with the manifest. The message gives the allowed values. */
public final class SettingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SettingException(String message) {
        super(message);
    }
}
