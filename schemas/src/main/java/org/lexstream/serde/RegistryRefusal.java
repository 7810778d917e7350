package org.lexstream.serde;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;

/** Recognizes a response of a schema registry that a retry cannot change, in the exception of any vendor's serde. */
final class RegistryRefusal {
    /** The accessors of the HTTP status in the exceptions of Apicurio's and Confluent's clients. */
    private static final List<String> STATUS_GETTERS = List.of("getResponseStatusCode", "getStatus");
    /** Confluent's error codes start with the HTTP status. */
    private static final Pattern ERROR_CODE = Pattern.compile("error code: (\\d{3})");

    private RegistryRefusal() {}

    /** Returns the cause and the remedy, or empty if {@code failure} may be an outage. */
    static Optional<String> describe(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            int status = findStatus(cause);
            String remedy = switch (status) {
                case 401, 403 -> "check the credentials in the serde.* settings";
                case 404 ->
                    "check the registry's URL, and register the schema or let the serde do so. A schema registered from"
                            + " an .avsc file lacks the avro.java.string properties of the generated class, and matches"
                            + " only if the serde removes them, as with serde.avro.remove.java.properties=true";
                case 400, 409, 422 ->
                    "the subject holds another schema, or has a rule that lexstream's breaks; check its compatibility setting";
                default -> "";
            };
            if (!remedy.isEmpty()) {
                return Optional.of("the schema registry refused a request with status %d (%s); %s"
                        .formatted(status, cause, remedy));
            }
        }
        return Optional.empty();
    }

    /** Returns 0 if {@code failure} carries no HTTP status. */
    private static int findStatus(Throwable failure) {
        for (String getter : STATUS_GETTERS) {
            try {
                if (failure.getClass().getMethod(getter).invoke(failure) instanceof Integer status && status > 0) {
                    return status;
                }
            } catch (ReflectiveOperationException _) {
                // The exception is another vendor's.
            }
        }
        Matcher errorCode = ERROR_CODE.matcher(String.valueOf(failure.getMessage()));
        if (errorCode.find()) {
            return Integer.parseInt(errorCode.group(1));
        }
        return switch (failure) {
            case AuthenticationException _ -> 401;
            case AuthorizationException _ -> 403;
            default -> 0;
        };
    }
}
