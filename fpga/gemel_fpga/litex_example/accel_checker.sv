bind gemel_accel gemel_accel_checker #(.STREAM_WIDTH(STREAM_WIDTH)) u_checker (.*);
