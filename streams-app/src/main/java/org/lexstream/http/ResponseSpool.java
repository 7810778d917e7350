package org.lexstream.http;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Holds the body of a scan in a temporary file. The scan then runs at the speed of the disk, and a slow client keeps
 * neither an iterator of the replica nor a scan permit. Not thread-safe.
 */
final class ResponseSpool implements AutoCloseable {
    private @Nullable FileChannel file;

    /** Writes a streamed body to the file, and returns a response that reads it from there. Call it once. */
    ApiResponse storeBody(ApiResponse response) throws IOException, InterruptedException {
        if (response.body() instanceof ApiResponse.BufferedBody) {
            return response;
        }
        FileChannel channel = FileChannel.open(
                Files.createTempFile("lexstream-response", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        file = channel;
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
        response.body().writeTo(out);
        out.flush();
        return new ApiResponse(
                response.status(),
                response.mediaType(),
                response.headers(),
                client -> Channels.newInputStream(channel.position(0)).transferTo(client));
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
