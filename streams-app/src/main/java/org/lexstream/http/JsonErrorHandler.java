package org.lexstream.http;

import java.nio.ByteBuffer;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.Json;

/** Gives the errors that Jetty reports itself, such as a malformed request, the same JSON body as all other errors. */
final class JsonErrorHandler extends ErrorHandler {
    @Override
    public boolean errorPageForMethod(String method) {
        return true;
    }

    @Override
    protected void generateResponse(
            Request request,
            Response response,
            int status,
            String message,
            @Nullable Throwable cause,
            Callback callback) {
        response.getHeaders().put("Content-Type", ApiResponse.JSON).put("X-Content-Type-Options", "nosniff");
        response.write(true, ByteBuffer.wrap(Json.encode(new ApiResponse.ErrorBody(message))), callback);
    }
}
