package org.lexstream.feeds.http;

import java.net.InetAddress;
import java.util.Arrays;

/** Distinguishes public IP addresses from those in IANA's special-purpose address registries. */
final class IpAddresses {
    private IpAddresses() {}

    static boolean isPublic(InetAddress address) {
        return isPublic(address.getAddress());
    }

    private static boolean isPublic(byte[] bytes) {
        int firstOctet = bytes[0] & 0xff;
        int secondOctet = bytes[1] & 0xff;
        if (bytes.length == 4) {
            return switch (firstOctet) {
                case 0, 10, 127 -> false; // "this network", private, loopback
                case 100 -> secondOctet < 64 || secondOctet > 127; // shared address space
                case 169 -> secondOctet != 254; // link-local
                case 172 -> secondOctet < 16 || secondOctet > 31; // private
                case 192 -> secondOctet != 168 && !(secondOctet == 0 && bytes[2] == 0); // private, IETF protocols
                case 198 -> secondOctet != 18 && secondOctet != 19; // benchmarking
                default -> firstOctet < 224; // multicast and reserved
            };
        }
        int prefix = firstOctet << 8 | secondOctet;
        if (prefix == 0x64 && bytes[2] == (byte) 0xff && bytes[3] == (byte) 0x9b && bytes[5] == 0) {
            return isPublic(Arrays.copyOfRange(bytes, 12, 16)); // NAT64
        } else if (prefix == 0x2002) {
            return isPublic(Arrays.copyOfRange(bytes, 2, 6)); // 6to4
        }
        return (firstOctet & 0xe0) == 0x20; // global unicast, 2000::/3
    }
}
